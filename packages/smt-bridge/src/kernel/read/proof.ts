import type { SExpr } from '../../smtlib/sexpr.js';
import { LIMITS, unchecked } from '../limits.js';
import { headOf, itemsOf, pairsOf, parse, symbolOf } from './syntax.js';
import type { Locals, TermReader } from './term-reader.js';
import { malformed, type Term } from './terms.js';

export interface Step {
  rule: string;
  premises: Step[];
  conclusion: Term;
  offset: number;
}

/** The steps that the last one rests on, each after its premises. Position, not name, tells a rule from a function. */
export function readProof(text: string, reader: TermReader): Step[] {
  const steps: Step[] = [];
  const named = new Map<string, Step>();
  const locals: Locals = new Map();

  function bind([name, value]: [string, SExpr], depth: number): void {
    // Z3 does not keep its abbreviations apart from the script's names.
    if (reader.symbols.has(name)) unchecked(`'${name}' has more than one meaning`);
    if (name.startsWith('@')) named.set(name, readStep(value, depth + 1));
    else locals.set(name, [reader.read(value, locals)]);
  }

  function readStep(start: SExpr | undefined, depth: number): Step {
    if (depth > LIMITS.depth) unchecked(`the proof nests deeper than ${LIMITS.depth} levels`);
    let expr = start;
    for (; headOf(expr) === 'let'; expr = itemsOf(expr)[2])
      for (const pair of pairsOf(itemsOf(expr)[1])) bind(pair, depth);
    if (expr?.kind !== 'list') return named.get(symbolOf(expr)) ?? malformed(`'${symbolOf(expr)}' is no step`);
    const [head, ...rest] = expr.items;
    const rule = symbolOf(headOf(head) === '_' ? itemsOf(head)[1] : head);
    const premises = rest.slice(0, -1).map((premise) => readStep(premise, depth + 1));
    const step = { rule, premises, conclusion: reader.read(rest.at(-1), locals), offset: expr.offset };
    steps.push(step);
    return step;
  }

  const [whole, extra] = parse(text, 'proof');
  const items = itemsOf(whole);
  if (extra || headOf(items.at(-1)) !== 'proof') malformed('it is not the output of get-proof');
  for (const item of items.slice(0, -1)) {
    const [head, name, parameters, sort] = itemsOf(item);
    if (symbolOf(head) === 'declare-fun') reader.symbols.declare('introduced', name, itemsOf(parameters), sort);
    else if (symbolOf(head) !== 'set-logic') unchecked(`the kernel does not support '${symbolOf(head)}' in a proof`);
  }
  const needed = new Set([readStep(itemsOf(items.at(-1))[1], 0)]);
  for (const step of needed) for (const premise of step.premises) needed.add(premise);
  return steps.filter((step) => needed.has(step));
}
