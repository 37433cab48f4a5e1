import type { Graph, Node } from '../smtlib/graph.js';
import { type PrintedQuery, printQuery } from '../smtlib/print.js';
import type { Value } from '../smtlib/values.js';
import { printSort, type Sort } from '../terms/sorts.js';
import { sortOf, type Term } from '../terms/term.js';
import type { Problem } from './decide.js';
import { excerpt, Fault } from './faults.js';
import { askValues } from './model.js';
import type { Session } from './session.js';
import type { Model, Query, ValueOf } from './types.js';

export const LOGIC = 'ALL';

const isLiteral = (node?: Node): boolean => node?.args.length === 0 && !node.term.declaration;

function isLinear({ term: { head, sort }, args, binds }: Node): boolean {
  if (binds.length > 0 || !['Bool', 'Int', 'Real'].includes(sort.kind)) return false;
  if (head === '*') return args.some(isLiteral);
  return !['div', 'mod', '/'].includes(head) || isLiteral(args[1]);
}

async function readModel(session: Session, { graph, values }: PrintedQuery): Promise<Model> {
  const asked = [...values].map(([node, text]) => ({ node, text, sort: node.term.sort }));
  const found = new Map<Node, Value>();
  for (const [at, { value, smtlib }] of (await askValues(session, asked)).entries()) {
    const { node, sort } = asked[at] as (typeof asked)[number];
    if (value === undefined) {
      const what = `${excerpt(smtlib())} in place of a value of sort ${printSort(sort)}`;
      throw new Fault('incomplete', `the model of ${session.engine.name} gives ${what}`);
    }
    found.set(node, value);
  }
  return modelOf(graph, found);
}

export function modelOf(graph: Graph, found: ReadonlyMap<Node, Value>): Model {
  return {
    get<S extends Sort>(term: Term<S>): ValueOf<S> {
      const value = found.get(graph.add(term));
      if (value !== undefined) return value as ValueOf<S>;
      throw new RangeError(`the query did not ask for the value of ${term.declaration?.name ?? 'this term'}`);
    },
  };
}

/** Throws if the query is ill-sorted. */
export function problemOfQuery({ assertions, values, proof = false }: Query): Problem<Model> {
  for (const assertion of assertions) sortOf('assert', [assertion], 'Bool');
  const printed = printQuery(assertions, values);
  return {
    logic: LOGIC,
    commands: printed.commands,
    isLinear: printed.graph.nodes.every(isLinear),
    wantsProof: proof,
    readModel: (session: Session): Promise<Model> => readModel(session, printed),
  };
}
