import { type ClauseResult, createClauseResult, type Warning } from '@isl-lang/evidence';
import type { TestCase } from './reading/test-case.js';
import type { Flaw } from './reading/trail.js';
import { RULES } from './rules.js';
import { type Site, textAt } from './source.js';

const MAX_EXCERPT = 80;
const WAIVER = /(?:\/\/|\/\*|#|^\s*\*)[ \t]*isl-audit-ignore\b[ \t]*([\w-]*)[ \t:-]*(.*?)[ \t]*(?:\*\/)?[ \t]*\r?$/gm;

/** A text is no comment, and a comment may hold an apostrophe. */
const QUOTED = /(\/\/.*|#.*|\/\*[\s\S]*?\*\/)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;

function excerpt(site: Site): string {
  const [first = ''] = textAt({ ...site, end: Math.min(site.end, site.start + 2 * MAX_EXCERPT) }).split(/[\r\n]/);
  return [...first].length > MAX_EXCERPT ? `${[...first].slice(0, MAX_EXCERPT).join('')}...` : first.trimEnd();
}

const locationOf = ({ source, start }: Site): ClauseResult['sourceLocation'] => source.locate(start);

/** The site, with the comments right above it and the rest of its last line. */
function withComments({ source: { text }, start, end }: Site): string {
  const lines = text.slice(0, start).split('\n');
  let above = lines.length - 1;
  // One that is indented further ends the test before.
  const isAbove = (line = ''): boolean =>
    /^\s*(?:\/\/|\/?\*|#)/.test(line) &&
    line.search(/\S/) <= (lines.at(-1)?.length ?? 0) + Number(line.trimStart().startsWith('*'));
  while (isAbove(lines[above - 1])) above--;
  return [...lines.slice(above), text.slice(start, end) + (/.*/.exec(text.slice(end, end + 400))?.[0] ?? '')].join(
    '\n',
  );
}

function waiverOf(test: TestCase, { rule, site }: Flaw): { reason: string } | undefined {
  if (![test.site, site].some(({ source }) => source.text.includes('isl-audit-ignore'))) return undefined;
  const comments = [test.site, site].flatMap((each) => [...withComments(each).replace(QUOTED, '$1').matchAll(WAIVER)]);
  // A waiver of another rule gives no reason for this one.
  return comments.length > 0 ? { reason: comments.find(([, code]) => code === rule)?.[2] ?? '' } : undefined;
}

export function clauseOf(test: TestCase): ClauseResult {
  const { title, suites, site, judgement } = test;
  const name = [...suites, title].join(' > ');
  const heading = {
    clauseId: `${site.source.file} > ${name}`,
    type: 'test',
    behavior: title,
    expression: name,
    sourceLocation: locationOf(site),
  } as const;
  const placed = (other: Site): string =>
    `${other.source === site.source ? 'line ' : `${other.source.file}:`}${other.source.locate(other.start).line}`;
  if (judgement.kind === 'skipped')
    return createClauseResult({ ...heading, status: 'skipped', reason: 'it is skipped' });
  if (judgement.kind === 'can fail')
    return createClauseResult({
      ...heading,
      status: 'proven',
      basis: 'inspected',
      reason: `it can fail at ${placed(judgement.site)}`,
    });
  if (judgement.kind === 'unknown')
    return createClauseResult({
      ...{ ...heading, status: 'not_proven', unknownCategory: 'unsupported_expr' },
      reason: `it may be unable to fail: ${excerpt(judgement.site)} (${placed(judgement.site)}) ${judgement.why}`,
      suggestion: judgement.why.includes('resolved')
        ? "add an assertion or, if that call is one, name it in 'audit.assertions' of the config"
        : 'add an assertion of what the code should have done',
    });
  const { rule } = judgement;
  const [[found, advice], waiver] = [RULES[rule], waiverOf(test, judgement)];
  if (waiver?.reason)
    return createClauseResult({ ...heading, rule, status: 'skipped', reason: `waived: ${waiver.reason}` });
  return createClauseResult({
    ...{ ...heading, rule, status: 'violated', sourceLocation: locationOf(judgement.site) },
    reason: `${found} [${rule}]${rule === 'no-assertion' ? '' : `\n${excerpt(judgement.site)}`}`,
    suggestion: waiver ? `${advice}, or write isl-audit-ignore ${rule}: and a reason` : advice,
  });
}

export function warningsOf(test: TestCase): Warning[] {
  const { title, site, isFocused, judgement } = test;
  const idle =
    judgement.kind === 'can fail' ? judgement.idle.filter((flaw) => !waiverOf(test, flaw)?.reason).slice(0, 1) : [];
  return [
    ...(judgement.kind === 'skipped'
      ? [{ code: 'skipped-test', message: `${title} is skipped`, location: locationOf(site) }]
      : []),
    ...(isFocused
      ? [
          {
            code: 'focused-test',
            message: `${title} is focused, which keeps other tests from running`,
            location: locationOf(site),
          },
        ]
      : []),
    ...idle.map(({ rule, site: place }) => ({
      code: rule,
      message: `${title} can fail, but not by ${excerpt(place)} [${rule}]`,
      location: locationOf(place),
    })),
  ];
}
