import { type ClauseResult, createClauseResult, type PipelineError, type Warning } from '@isl-lang/evidence';
import type { Span, Spec, SpecClause } from '@isl-lang/isl-parser';
import type { QueryRecord } from '../records/record.js';
import type { Solver } from '../solver/types.js';
import { type Contradiction, findContradiction } from './contradictions.js';
import { type Group, groupsOfBehavior, otherGroups } from './groups.js';
import { Inquiry, locationOf } from './inquiry.js';
import { adviseOn } from './suggestions.js';
import { cannotFail } from './tautologies.js';

export interface ExamineOptions {
  solver: Solver;
  /** What the traces gave. Waived clauses are left out of the reasoning. Default: no call was recorded. */
  results?: readonly ClauseResult[];
  /** Suggest values for the clauses that no call put to the test. Default: true. */
  suggests?: boolean;
}

export interface Examination {
  /** Results to replace those with the same ids. None is proven. */
  revised: ClauseResult[];
  warnings: Warning[];
  errors: PipelineError[];
  records: QueryRecord[];
  summary: { examined: number; contradictions: number; cannotFail: number; suggestions: number; unknown: number };
}

type Place = { file?: string; line: number; column: number };

const placeKey = (place: Place | undefined): string => `${place?.file}:${place?.line}:${place?.column}`;

function unrecorded({ id, type, behavior, entity, outcome, text, span }: SpecClause): ClauseResult {
  return createClauseResult({
    ...{ clauseId: id, type, behavior, entity, outcome, expression: text, sourceLocation: locationOf(span) },
    ...{ status: 'not_proven', unknownCategory: 'missing_trace', reason: 'no call was recorded' },
  });
}

function conflictText({ group, conflict }: Contradiction): string {
  const parts = conflict.map(({ text, span }) => (span ? `${text} (line ${span.line})` : text));
  return `${group.title} are contradictory: no ${group.thing} can meet ${parts.join(' together with ')}`;
}

function isUndermined({ behavior, entity, sourceLocation }: ClauseResult, { group, conflict }: Contradiction): boolean {
  const { file } = sourceLocation ?? {};
  if (group.behavior) return behavior === group.behavior.name && file === group.behavior.span.file;
  return conflict.some(({ clause }) => clause && clause.entity === entity && !behavior && clause.span.file === file);
}

function undermine(result: ClauseResult, contradiction: Contradiction): ClauseResult {
  const { basis: _, traceId: __, test: ___, ...rest } = result;
  return createClauseResult({
    ...rest,
    status: 'not_proven',
    unknownCategory: 'smt_unknown',
    reason: conflictText(contradiction),
    suggestion: contradiction.conflict.length > 1 ? 'correct or remove one of these' : 'correct or remove it',
  });
}

async function contradictionsIn(groups: readonly Group[], inquiry: Inquiry): Promise<Contradiction[]> {
  const found: Contradiction[] = [];
  for (const group of groups) {
    if (found.some((known) => known.group.outcome === group.outcome && known.group.behavior)) continue;
    // What stops one query, such as a missing solver, is likely to stop them all.
    if (inquiry.errors.length > 0) break;
    const contradiction = await findContradiction(group, inquiry);
    if (contradiction) found.push(contradiction);
  }
  return found;
}

/** Reasons about the spec alone: what contradicts itself, what cannot fail, and what would put a clause to the test. */
export async function examineSpec(spec: Spec, options: ExamineOptions): Promise<Examination> {
  const { solver, results = spec.clauses.map(unrecorded), suggests = true } = options;
  const waived = new Set(results.filter(({ status }) => status === 'skipped').map((at) => placeKey(at.sourceLocation)));
  const inquiry = new Inquiry(solver, (span: Span): boolean => waived.has(placeKey(span)));
  const formal = spec.clauses.filter(({ bound, span }) => bound && !inquiry.isWaived(span));
  const groups = [...spec.behaviors.map((behavior) => groupsOfBehavior(behavior, formal)), otherGroups(spec, formal)];
  const contradictions: Contradiction[] = [];
  for (const related of groups) contradictions.push(...(await contradictionsIn(related, inquiry)));
  const warnings = contradictions.map((found): Warning => {
    const span = found.conflict[0]?.span;
    return { code: 'contradiction', message: conflictText(found), location: span && locationOf(span) };
  });

  const asked = inquiry.errors.length > 0 ? [] : formal;
  for (const clause of asked) {
    if (!(await cannotFail(clause, inquiry))) continue;
    const message = `this clause cannot fail, whatever the code does: ${clause.text}`;
    warnings.push({ code: 'cannot-fail', message, location: locationOf(clause.span) });
  }

  const revised: ClauseResult[] = [];
  const byPlace = new Map(asked.map((clause) => [`${clause.type} ${placeKey(clause.span)}`, clause]));
  let suggestions = 0;
  for (const result of results.filter(({ status }) => status === 'proven' || status === 'not_proven')) {
    const contradiction = contradictions.find((found) => isUndermined(result, found));
    const clause = !result.derived && byPlace.get(`${result.type} ${placeKey(result.sourceLocation)}`);
    if (contradiction) revised.push(undermine(result, contradiction));
    else if (suggests && clause && result.unknownCategory === 'missing_trace') {
      const { reason, suggestion } = (await adviseOn(clause, formal, inquiry)) ?? {};
      if (!suggestion) continue;
      suggestions += reason ? 0 : 1;
      const advice = reason || !result.suggestion ? suggestion : `${result.suggestion}; ${suggestion}`;
      revised.push({ ...result, reason: reason ?? result.reason, suggestion: advice });
    }
  }
  const { errors, records } = inquiry;
  const counts = { contradictions: contradictions.length, cannotFail: warnings.length - contradictions.length };
  const summary = { examined: asked.length, ...counts, suggestions, unknown: errors.length };
  return { revised, warnings, errors, records, summary };
}
