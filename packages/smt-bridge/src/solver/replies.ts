import { readString } from '../smtlib/literals.js';
import { readSExprs, type SExpr } from '../smtlib/sexpr.js';
import { headOf, itemsOf, printSExpr } from '../smtlib/syntax.js';
import { excerpt, Fault } from './faults.js';

const OUT_OF_RESOURCES = /cancel|resource|time ?out/i;
/** A place in all that the solver has read since it started, which means nothing to a user. */
const OWN_PLACE = /^line \d+ column \d+: |^Parse Error: <stdin>:\d+\.\d+: |\n\s*\n[\s\S]*/g;

export function garbage(solver: string, reply: string, expected: string): Fault {
  return new Fault('garbage', `${solver} printed ${JSON.stringify(excerpt(reply))} in place of ${expected}`);
}

/** A solver goes on after an error, so its `sat` or `unsat` would be about another query than ours. */
export function errorIn(solver: string, reply: string): Fault | undefined {
  const message = /^\(error "([\s\S]*?)(?:"\)\s*$|$(?![\s\S]))/m.exec(reply)?.[1];
  if (message === undefined) return undefined;
  if (/(canceled|resource limit exceeded)$/.test(message)) return outOfResources(solver);
  return new Fault('error', `${solver} reported an error: ${excerpt(message.replace(OWN_PLACE, ''))}`);
}

function outOfResources(solver: string): Fault {
  return new Fault('limit', `${solver} used up the work that the timeout allows`);
}

function readOne(solver: string, reply: string, expected: string): SExpr {
  const read = readSExprs(reply);
  const only = Array.isArray(read) && read.length === 1 ? read[0] : undefined;
  if (only?.kind !== 'list') throw garbage(solver, reply, expected);
  return only;
}

/** Reads the reply to `(get-info :reason-unknown)`. */
export function whyUnknown(solver: string, reply: string): Fault {
  const [, detail] = itemsOf(readOne(solver, reply, 'a reason'));
  const why = detail ? (readString(detail) ?? printSExpr(detail)) : '';
  if (OUT_OF_RESOURCES.test(why)) return outOfResources(solver);
  return new Fault('incomplete', `${solver} could not decide the query${why && `: ${excerpt(why)}`}`);
}

/** Reads the reply to a `get-value` of `count` terms. */
export function readValues(solver: string, reply: string, count: number): SExpr[] {
  const pairs = itemsOf(readOne(solver, reply, 'a model')).map(itemsOf);
  if (pairs.length !== count || pairs.some((pair) => pair.length !== 2)) throw garbage(solver, reply, 'a model');
  return pairs.map(([, value]) => value as SExpr);
}

/** Reads the reply to `get-model`. */
export function readDefinitions(solver: string, reply: string): SExpr[] {
  return itemsOf(readOne(solver, reply, 'a model')).filter((item) => headOf(item) === 'define-fun');
}
