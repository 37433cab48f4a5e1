import { reject } from './limits.js';
import type { Step } from './read/proof.js';
import { BOOL, type Term, type Terms } from './read/terms.js';

/** Without cycles. A step that fails under a guess is not thereby wrong. */
export type Definitions = ReadonlyMap<Term, { body: Term; isGuess: boolean }>;

const isName = ({ op, args }: Term): boolean => args.length === 0 && op.startsWith('introduced ');

/** `intro-def` says `n = e`, `(not c or n = a) and (c or n = b)`, or `not n or e` with or without its converse. */
function stated({ op, args }: Term, terms: Terms): [Term, Term] | undefined {
  const [first, second] = args;
  if (!first || !second) return undefined;
  if (op === '=') return isName(first) ? [first, second] : [second, first];
  if (op === 'or') return first.op === 'not' ? [first.args[0] as Term, second] : undefined;
  const [[name, yes] = [], [, no] = []] = [first, second].map(({ args: [, last] }) =>
    last?.op === '=' ? last.args : [],
  );
  const condition = second.args[0];
  if (name && yes && isName(name) && condition?.sort === BOOL && no?.sort === yes.sort)
    return [name, terms.make('ite', [condition, yes, no], yes.sort)];
  return args
    .map((part) => (part.op === 'or' ? stated(part, terms) : undefined))
    .find((pair) => pair && isName(pair[0]));
}

/**
 * What the names that the proof declares stand for. The script cannot mention them, so any choice without a cycle is
 * sound: every step, `intro-def` included, is then checked with the names replaced.
 */
export function definitionsOf(steps: Step[], terms: Terms): Definitions {
  const definitions = new Map<Term, { body: Term; isGuess: boolean }>();
  const compared = new Set<string>();

  function define(name: Term, body: Term, isGuess: boolean): void {
    if (!isName(name) || body.sort !== name.sort || definitions.has(name)) return;
    const reached = new Set([body]);
    for (const term of reached) {
      terms.budget.spend(1 + term.args.length);
      for (const part of term.args) reached.add(part);
      reached.add(definitions.get(term)?.body ?? term);
    }
    if (!reached.has(name)) definitions.set(name, { body, isGuess });
    else if (!isGuess) reject('the proof defines a name in terms of itself');
  }

  /** Z3 may put a name in a term's place by a bare `rewrite`, and never state the definition. */
  function guess(before: Term, after: Term): void {
    const pair = `${before.id} ${after.id}`;
    if (before === after || compared.has(pair)) return;
    compared.add(pair);
    terms.budget.spend(1 + after.args.length);
    define(after, before, true);
    const body = definitions.get(after)?.body;
    if (body) guess(before, body);
    else if (before.op === after.op && before.args.length === after.args.length)
      for (const [at, arg] of before.args.entries()) guess(arg, after.args[at] as Term);
  }

  for (const { rule, conclusion } of steps) {
    const pair = rule === 'intro-def' ? stated(conclusion, terms) : undefined;
    if (pair) define(...pair, false);
  }
  for (const { rule, conclusion } of steps) {
    const [before, after] = conclusion.args;
    if (rule === 'rewrite' && before && after) guess(before, after);
  }
  return definitions;
}
