import { type ClauseResult, createClauseResult } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import type { Change } from './changes.js';
import { LOCK_FILE, type Lock, type LockFault, termsIn } from './lock-file.js';
import type { Effect } from './strength.js';
import type { SealedTerm } from './term.js';

const IN_LOCK = { file: LOCK_FILE, line: 1, column: 1 };

const OF_LOCK = {
  clauseId: 'seal_lock',
  type: 'seal',
  behavior: LOCK_FILE,
  expression: 'the contracts are as they were sealed',
  sourceLocation: IN_LOCK,
} as const;

export function faultClause({ fault, suggestion }: LockFault): ClauseResult {
  return createClauseResult({
    ...OF_LOCK,
    status: 'not_proven',
    unknownCategory: 'missing_data',
    reason: fault,
    suggestion,
  });
}

function reasonFor({ before, after, objection }: Change): string {
  if (!before) return `this ${after?.kind} was added, ${objection}`;
  if (!after) return `this sealed ${before.kind} was removed`;
  if (before.kind !== after.kind) return `this sealed ${before.kind} became a ${after.kind}`.replace(' a i', ' an i');
  if (before.outcome !== after.outcome) return `this sealed ${before.kind} now applies on ${after.outcome}`;
  if (before.kind === 'tool' && before.text === after.text)
    return 'the schema or another part of this sealed tool was edited';
  return before.text === after.text
    ? `a name in this sealed ${before.kind} now stands for something else`
    : `this sealed ${before.kind} was edited`;
}

function ownerOf({ owner }: SealedTerm): string {
  return owner || 'Domain';
}

/** `base` is the git ref whose lock this is, if it is not the working one. */
export function brokenSeal(change: Change, base: string | undefined, effect?: Effect): ClauseResult {
  const { before, after } = change;
  const term = (before ?? after) as SealedTerm;
  return createClauseResult({
    clauseId: `${ownerOf(term)}_seal_${term.fingerprint.slice(0, 8)}`,
    type: 'seal',
    behavior: ownerOf(term),
    ...(term.outcome && { outcome: term.outcome }),
    expression: `${before?.text ?? '(nothing)'}  →  ${after?.text ?? '(nothing)'}`,
    status: 'not_proven',
    unknownCategory: 'missing_data',
    reason: effect ? `${reasonFor(change)}, and ${effect.words}` : reasonFor(change),
    counterexample: effect?.counterexample,
    suggestion:
      base === undefined
        ? 'undo the change or, if it is meant, run isl lock and have the new lock reviewed'
        : `undo the change, or have a reviewer accept it: the lock in ${base} decides, so sealing again does not help`,
    sourceLocation: after?.location ?? change.location ?? IN_LOCK,
  });
}

export function intactSeal(lock: Omit<Lock, 'version' | 'paths'>): ClauseResult {
  const terms = new Set(termsIn(lock).map(({ fingerprint }) => fingerprint));
  const { specs, code, tools } = lock;
  const files = [
    specs.length > 0 && plural(specs.length, 'spec'),
    code && plural(code.length, 'source file'),
    tools && plural(tools.length, 'tool list'),
  ];
  return createClauseResult({
    ...OF_LOCK,
    status: 'proven',
    basis: 'inspected',
    reason: `${plural(terms.size, 'term')} in ${files.filter(Boolean).join(' and ')}`,
  });
}
