import type { ClauseResult, PipelineError } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import { detailsOf, placeText, printable, titleOf } from '@isl-lang/evidence/internal/text';
import * as z from 'zod';
import { type Reply, replySchema } from '../reply.js';

export const briefSchema = replySchema
  .pick({ verdict: true, verdictReason: true, belnap_state: true, checker: true })
  .extend({
    findings: z.array(z.string()).describe('What to act on, the most important first.'),
  });
export type Brief = z.infer<typeof briefSchema>;

const MAX_FINDINGS = 8;
const MAX_LINES = 5;
const MAX_LINE_LENGTH = 240;

function entry(place: PipelineError['location'], heading: string, details: readonly (string | undefined)[]): string {
  const given = details.flatMap((detail) => detail || []);
  // The last line is the next step.
  const kept = given.length > MAX_LINES ? [...given.slice(0, MAX_LINES - 1), ...given.slice(-1)] : given;
  return [place ? `${placeText(place)}: ${heading}` : heading, ...kept]
    .map(printable)
    .map((line) =>
      line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH).replace(/\p{Cs}$/u, '')}…` : line,
    )
    .join('\n  ');
}

function ofClause(clause: ClauseResult): string {
  const { status, reason = '', expression, sourceLocation } = clause;
  const [first, ...rest] = reason.split('\n');
  const heading = `${titleOf(clause)} is ${status.replace('_', ' ')}: ${first}`;
  return entry(sourceLocation, heading, [expression, ...rest, ...detailsOf(clause)]);
}

/** Leaves out what held, since all of it would land in the agent's context. */
export function briefOf(reply: Reply): Brief {
  const { verdict, verdictReason, belnap_state, checker, errors, clauseResults, warnings } = reply;
  const all = [
    ...errors.map(({ location, message, suggestion }) => entry(location, message, [suggestion])),
    ...['violated', 'not_proven'].flatMap((wanted) =>
      clauseResults.filter(({ status }) => status === wanted).map(ofClause),
    ),
    ...warnings.map(({ location, message }) => entry(location, `warning: ${message}`, [])),
  ];
  const more = all.length > MAX_FINDINGS ? [`and ${plural(all.length - MAX_FINDINGS, 'more finding')}`] : [];
  return { verdict, verdictReason, belnap_state, checker, findings: [...all.slice(0, MAX_FINDINGS), ...more] };
}

export function textOf({ verdict, verdictReason, belnap_state, findings }: Brief): string {
  return [`${verdict} (${belnap_state}): ${verdictReason}`, ...findings.map((finding) => `- ${finding}`)].join('\n');
}
