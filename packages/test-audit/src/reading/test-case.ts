import { contains, type Site, type Source, textAt } from '../source.js';
import { bareCall } from './closure.js';
import type { Doubt, Flaw, Trail } from './trail.js';
import { Unknown } from './values.js';

export type Judgement =
  | { kind: 'can fail'; site: Site; idle: Flaw[] }
  | ({ kind: 'cannot fail' } & Flaw)
  | ({ kind: 'unknown' } & Doubt)
  | { kind: 'skipped' };

export interface TestCase {
  /** Its own name, as written. */
  title: string;
  /** Those of the suites or the class around it. */
  suites: string[];
  /** All of it, from its first decorator on. */
  site: Site;
  isFocused?: boolean;
  judgement: Judgement;
}

export type Reading = { tests: TestCase[] } | { error: { message: string; start: number } };

/** Serves one run, and reads each helper once. */
export interface TestReader {
  read(source: Source): Reading;
}

/** A test with a sound assertion may have these by design, as a marker of a branch or a spare helper. */
const HARMLESS = [
  'constant-assertion',
  'uncalled-assertion',
  'unreachable-assertion',
  'mock-only',
  'self-comparison',
  'process-exit',
];

/** `around` has what its hooks do, and then what its file does. */
export function judge(trail: Trail, site: Site, around: readonly Trail[] = []): Judgement {
  if (trail.isSkipped) return { kind: 'skipped' };
  const [exit, ofHooks] = [[trail, ...around].find((each) => each.exit)?.exit, around[0]?.checks[0]?.site];
  if (exit) return { kind: 'cannot fail', rule: 'process-exit', site: exit };
  const isOnlyMock = trail.usedMock && !trail.ranCode;
  const check = trail.checks.find(({ isOnMock }) => !isOnMock || !isOnlyMock);
  // Helpers and stand-ins throw and catch for reasons of their own.
  const isWorthAWarning = ({ rule, site: place }: Flaw): boolean =>
    !HARMLESS.includes(rule) && contains(site, place) && !/^(?:throw|raise)\b/.test(textAt(place));
  if (check) return { kind: 'can fail', site: check.site, idle: trail.flaws.filter(isWorthAWarning) };
  const doubt = trail.doubts.find(({ isOnlyLate }) => !isOnlyLate || trail.flaws.length === 0);
  if (doubt) return { kind: 'unknown', ...doubt };
  if (ofHooks) return { kind: 'unknown', site: ofHooks, why: 'asserts around the test, and the test itself does not' };
  trail.lose('mock-only', trail);
  for (const closure of trail.closures)
    if (!closure.isUsed && contains(site, closure.definition.site))
      trail.dead('uncalled-assertion', () => closure.callBack(bareCall(trail, site), new Unknown()));
  return {
    kind: 'cannot fail',
    ...(trail.flaws.find(({ rule }) => rule === 'swallowed-assertion') ??
      trail.flaws[0] ?? { rule: 'no-assertion', site }),
  };
}
