import { printSort } from '../terms/sorts.js';
import type { Declaration, Term } from '../terms/term.js';

/** One node stands for all terms of the same structure. */
export interface Node {
  readonly id: number;
  readonly term: Term;
  readonly args: readonly Node[];
  readonly binds: readonly Node[];
}

export function printSignature({ parameters, sort }: Declaration): string {
  return `(${parameters.map(printSort).join(' ')}) ${printSort(sort)}`;
}

/** The terms of one query, with equal subterms merged. */
export class Graph {
  /** Each comes after its arguments. */
  readonly nodes: Node[] = [];
  /** By symbol. */
  readonly declarations = new Map<string, Declaration>();
  readonly #byTerm = new Map<Term, Node>();
  readonly #byStructure = new Map<string, Node>();

  /** Uses no recursion, since an unrolled loop is a very deep term. */
  add(root: Term): Node {
    const pending = [root];
    for (let term = pending.at(-1); term; term = pending.at(-1)) {
      const parts = term.binds ? [...term.binds, ...term.args] : term.args;
      const missing = this.#byTerm.has(term) ? [] : parts.filter((part) => !this.#byTerm.has(part));
      for (const part of missing.reverse()) pending.push(part);
      if (missing.length > 0) continue;
      if (!this.#byTerm.has(term)) this.#byTerm.set(term, this.#intern(term));
      pending.pop();
    }
    return this.#byTerm.get(root) as Node;
  }

  #intern(term: Term): Node {
    if (term.declaration) this.#declare(term.head, term.declaration);
    const nodeOf = (part: Term): Node => this.#byTerm.get(part) as Node;
    const args = term.args.map(nodeOf);
    const binds = [...new Set(term.binds?.map(nodeOf))];
    const key = `${args.map(({ id }) => id)};${binds.map(({ id }) => id)};${term.head}`;
    const known = this.#byStructure.get(key);
    if (known) return known;
    const node = { id: this.nodes.length, term, args, binds };
    this.nodes.push(node);
    this.#byStructure.set(key, node);
    return node;
  }

  #declare(symbol: string, declaration: Declaration): void {
    const earlier = this.declarations.get(symbol);
    if (!earlier) this.declarations.set(symbol, declaration);
    else if (earlier !== declaration && printSignature(earlier) !== printSignature(declaration)) {
      const sorts = [earlier, declaration].map(printSignature).join(' and ').replaceAll('() ', '');
      throw new TypeError(`the name ${JSON.stringify(declaration.name)} has two sorts, ${sorts}`);
    }
  }
}
