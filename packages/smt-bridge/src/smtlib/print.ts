import { printSort } from '../terms/sorts.js';
import type { Formula, Term } from '../terms/term.js';
import { Graph, type Node, printSignature } from './graph.js';

/** Deeper terms are cut into definitions, because some solvers parse by recursion. */
const MAX_DEPTH = 64;
/** A literal up to this length is repeated, not named. */
const SHORT_LITERAL = 100;

export interface PrintedQuery {
  /** Declarations, definitions and assertions, one on each line. */
  commands: string;
  graph: Graph;
  /** The terms whose values are wanted, each with the text that asks for it. */
  values: Map<Node, string>;
}

interface Printed {
  text: string;
  depth: number;
  /** The variables in it that some quantifier of the query binds, but none inside it. */
  open: readonly Node[];
}

const sorted = ({ term }: Node): string => `(${term.head} ${printSort(term.sort)})`;

function countUses(nodes: readonly Node[], roots: readonly Node[]): Map<Node, number> {
  const uses = new Map<Node, number>();
  for (const node of [...roots, ...nodes.flatMap(({ args }) => args)]) uses.set(node, (uses.get(node) ?? 0) + 1);
  return uses;
}

function printNode(node: Node, args: readonly Printed[], bound: ReadonlySet<Node>): Printed {
  const { term, binds } = node;
  if (args.length === 0) return { text: term.head, depth: 0, open: bound.has(node) ? [node] : [] };
  const head = binds.length > 0 ? `${term.head} (${binds.map(sorted).join(' ')})` : term.head;
  return {
    text: `(${head} ${args.map(({ text }) => text).join(' ')})`,
    depth: 1 + args.reduce((deepest, { depth }) => Math.max(deepest, depth), 0),
    open: bound.size > 0 ? [...new Set(args.flatMap(({ open }) => open))].filter((one) => !binds.includes(one)) : [],
  };
}

/**
 * A repeated subterm becomes a `define-fun`, whose parameters are the bound variables in it.
 * The text depends only on the structure of the terms. Throws if one name has two sorts.
 */
export function printQuery(assertions: readonly Formula[], values?: readonly Term[]): PrintedQuery {
  const graph = new Graph();
  const asserted = assertions.map((term) => graph.add(term));
  const asked = values?.map((term) => graph.add(term));
  const roots = [...asserted, ...(asked ?? [])];
  const uses = countUses(graph.nodes, roots);
  const bound = new Set(graph.nodes.flatMap(({ binds }) => binds));

  const printed: Printed[] = [];
  const of = ({ id }: Node): Printed => printed[id] as Printed;
  const definitions: string[] = [];
  for (const node of graph.nodes) {
    const { text, depth, open } = printNode(node, node.args.map(of), bound);
    const isWorthAName = depth > 0 || (!node.term.declaration && text.length > SHORT_LITERAL);
    if (depth < MAX_DEPTH && !(isWorthAName && (uses.get(node) ?? 0) > 1)) {
      printed.push({ text, depth, open });
      continue;
    }
    const name = `t.${definitions.length}`;
    definitions.push(`(define-fun ${name} (${open.map(sorted).join(' ')}) ${printSort(node.term.sort)} ${text})\n`);
    const call = open.length > 0 ? `(${name} ${open.map(({ term }) => term.head).join(' ')})` : name;
    printed.push({ text: call, depth: 0, open });
  }

  const alsoFree = new Set(roots.flatMap((root) => of(root).open));
  const free = graph.nodes.filter((node) => node.term.declaration && (!bound.has(node) || alsoFree.has(node)));
  const symbols = new Set(free.map(({ term }) => term.head));
  const declarations = [...graph.declarations]
    .filter(([symbol]) => symbols.has(symbol))
    .map(([symbol, declaration]) => `(declare-fun ${symbol} ${printSignature(declaration)})\n`);
  const wanted = asked ?? free.filter(({ args }) => args.length === 0);
  return {
    commands: [...declarations, ...definitions, ...asserted.map((node) => `(assert ${of(node).text})\n`)].join(''),
    graph,
    values: new Map(wanted.map((node) => [node, of(node).text])),
  };
}
