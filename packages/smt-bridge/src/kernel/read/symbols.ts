import type { SExpr } from '../../smtlib/sexpr.js';
import { unchecked } from '../limits.js';
import { applyOperator, BUILT_INS } from './signatures.js';
import { headOf, itemsOf, newName, textOf } from './syntax.js';
import { BOOL, INT, isScalar, malformed, REAL, type Sort, STRING, type Term, type Terms } from './terms.js';

/** Z3's own spellings. In a proof, `~` is an equivalence that may rest on a definition. */
const SYNONYMS = new Map(Object.entries({ '~': '=', iff: '=', implies: '=>', if: 'ite' }));

interface Entry {
  parameters: Sort[];
  apply(args: Term[]): Term;
}

/** The global names. Each has one meaning throughout both texts: nothing is overloaded or declared after its use. */
export class Symbols {
  private readonly entries = new Map<string, Entry>();
  private readonly undeclared = new Set<string>();
  private readonly sorts = new Map([BOOL, INT, REAL, STRING].map((sort) => [`symbol:${sort.name}`, sort]));

  constructor(readonly terms: Terms) {}

  has(name: string): boolean {
    return this.entries.has(name);
  }

  define(symbol: SExpr | undefined, parameters: Sort[], apply: Entry['apply']): void {
    const name = newName(symbol);
    if (BUILT_INS.has(name) || this.entries.has(name) || this.undeclared.has(name))
      unchecked(`'${name}' has more than one meaning`);
    this.entries.set(name, { parameters, apply });
  }

  declare(kind: 'declared' | 'introduced', symbol: SExpr | undefined, parameters: SExpr[], result?: SExpr): void {
    const [op, sort] = [`${kind} ${newName(symbol)}`, this.sort(result)];
    const sorts = parameters.map((parameter) => this.sort(parameter));
    this.define(symbol, sorts, (args) => this.terms.make(op, args, sort));
  }

  apply(name: string, args: Term[]): Term {
    const entry = this.entries.get(name);
    if (!entry) {
      this.undeclared.add(name);
      return applyOperator(this.terms, SYNONYMS.get(name) ?? name, args);
    }
    const fitted = this.terms.fit(args, entry.parameters);
    if (fitted) return entry.apply(fitted);
    if (args.every(({ sort }) => isScalar(sort))) unchecked(`'${name}' is not applied as it is declared`);
    return applyOperator(this.terms, `|${name}|`, args);
  }

  defineSort(symbol: SExpr | undefined, meaning?: SExpr): void {
    const name = newName(symbol);
    const [key, sort] = [textOf(symbol as SExpr), meaning && this.sort(meaning)];
    if (name === 'Array' || this.sorts.has(key)) unchecked(`the sort '${name}' has more than one meaning`);
    this.sorts.set(key, sort ?? { name: key });
  }

  sort(expr: SExpr | undefined): Sort {
    const text = textOf(expr ?? malformed('a sort is missing'));
    this.terms.budget.spend(text.length >> 2);
    const isArray = headOf(expr) === 'Array' && itemsOf(expr).length === 3;
    const [index, element] = (isArray ? itemsOf(expr).slice(1) : []).map((part) => this.sort(part));
    const name = index && element ? `(Array ${index.name} ${element.name})` : text;
    if (name.length > 1000) unchecked('a sort is longer than 1000 characters');
    if (!this.sorts.has(name)) this.sorts.set(name, { name, index, element });
    return this.sorts.get(name) as Sort;
  }
}
