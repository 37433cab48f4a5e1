import type { Atom, SExpr } from '../../smtlib/sexpr.js';
import { LIMITS, unchecked } from '../limits.js';
import { applyOperator } from './signatures.js';
import type { Symbols } from './symbols.js';
import { headOf, itemsOf, pairsOf, sizeOf, symbolOf, textOf } from './syntax.js';
import { BOOL, INT, malformed, REAL, STRING, type Term, UNKNOWN } from './terms.js';

/** For each name, what it is bound to, innermost last. */
export type Locals = Map<string, Term[]>;

/** Reads terms with every `let` and `define-fun` expanded. */
export class TermReader {
  private depth = 0;
  /** A bound variable is named by the number of binders around it, so none can be captured. */
  private binders = 0;
  private lambdas = 0;

  constructor(readonly symbols: Symbols) {}

  read(expr: SExpr | undefined, locals: Locals): Term {
    if (!expr) return malformed('a term is missing');
    this.symbols.terms.budget.spend(1);
    if (expr.kind !== 'list') return this.atom(expr, locals);
    if (++this.depth > LIMITS.depth) unchecked(`a term nests deeper than ${LIMITS.depth} levels`);
    const term = headOf(expr) === 'let' ? this.lets(expr, locals) : this.compound(expr, locals);
    this.depth--;
    return term;
  }

  defineFunction(name: SExpr | undefined, parameters: [string, SExpr][], result?: SExpr, body?: SExpr): void {
    const { symbols } = this;
    const sort = symbols.sort(result);
    const expansions = new Map<string, Term>();
    const size = sizeOf(body) + parameters.length;
    const expand = (args: Term[]): Term => {
      const key = args.length > 0 ? `${this.binders}:${args.map(({ id }) => id)}` : '';
      const known = expansions.get(key);
      if (known) return known;
      symbols.terms.budget.spend(size);
      const read = this.read(body, new Map(parameters.map(([local], at) => [local, [args[at] as Term]])));
      // A body of unknown sort may be an integer, which a solver converts.
      const term = sort === REAL && read.sort !== REAL ? applyOperator(symbols.terms, 'to_real', [read]) : read;
      if (term.sort !== sort && term.sort !== UNKNOWN) unchecked('a body has the wrong sort');
      expansions.set(key, term);
      return term;
    };
    // Reading the body now fixes what its names mean, which rules out recursion.
    const variables = this.variables(parameters);
    this.binders += variables.length;
    expand(variables);
    this.binders -= variables.length;
    symbols.define(
      name,
      variables.map((variable) => variable.sort),
      expand,
    );
  }

  private variables(pairs: [string, SExpr][]): Term[] {
    const { symbols, binders } = this;
    return pairs.map(([, sort], at) => symbols.terms.make(`bound ${binders + at}`, [], symbols.sort(sort)));
  }

  private atom(atom: Atom, locals: Locals): Term {
    const { kind, text } = atom;
    const { terms } = this.symbols;
    const local = kind === 'symbol' ? locals.get(text)?.at(-1) : undefined;
    if (local) return local;
    if (kind === 'string') return terms.make(`string ${text}`, [], STRING);
    if (/^-?\d+(\.\d+)?$/.test(text) && (kind !== 'symbol' || text.startsWith('-'))) {
      if (text.length > LIMITS.bits / 4) unchecked(`a number has more than ${LIMITS.bits / 4} digits`);
      return terms.make(`number ${text}`, [], text.includes('.') ? REAL : INT);
    }
    if (kind === 'symbol') return this.symbols.apply(symbolOf(atom), []);
    return terms.make(`literal ${text}`, [], UNKNOWN);
  }

  /** A loop, because shared subterms are written as thousands of nested `let`s. */
  private lets(expr: SExpr, locals: Locals): Term {
    const bound: Term[][] = [];
    let body: SExpr | undefined = expr;
    while (headOf(body) === 'let') {
      const items = itemsOf(body);
      if (items.length !== 3) malformed("a 'let' has no single body");
      const pairs = pairsOf(items[1]);
      const values = pairs.map(([, value]) => this.read(value, locals));
      for (const stack of bind(locals, pairs, values)) bound.push(stack);
      body = items[2];
    }
    const term = this.read(body, locals);
    for (const stack of bound) stack.pop();
    return term;
  }

  private compound(expr: SExpr, locals: Locals): Term {
    const { symbols } = this;
    const [head, ...rest] = itemsOf(expr);
    const name = headOf(expr);
    if (!head || rest.length === 0) return malformed('an application has no arguments');
    if (name === '_' || name === 'as') return symbols.terms.make(`identifier ${textOf(expr, locals)}`, [], UNKNOWN);
    if (name === 'lambda' || name === 'match') return symbols.terms.make(`lambda ${this.lambdas++}`, [], UNKNOWN);
    if (name === 'forall' || name === 'exists') return this.quantifier(name, rest, locals);
    if (name === '!') {
      const term = this.read(rest[0], locals);
      const at = rest.findIndex((item) => item.kind === 'keyword' && item.text === ':named');
      if (at > 0 && this.binders === 0) symbols.define(rest[at + 1], [], () => term);
      return term;
    }
    const args = rest.map((arg) => this.read(arg, locals));
    if (head.kind === 'list') {
      const [, what, sort] = head.items;
      const array = headOf(head) === 'as' && symbolOf(what) === 'const' ? symbols.sort(sort) : UNKNOWN;
      const filling = symbols.has('const') ? undefined : symbols.terms.fit(args, [array.element]);
      return filling
        ? symbols.terms.make('const', filling, array)
        : symbols.terms.make(`identifier ${textOf(head, locals)}`, args, UNKNOWN);
    }
    const symbol = symbolOf(head);
    if (locals.get(symbol)?.length) unchecked(`the variable '${symbol}' is applied`);
    return symbols.apply(symbol, args);
  }

  private quantifier(name: string, [list, body, extra]: SExpr[], locals: Locals): Term {
    if (extra) malformed(`a '${name}' has no single body`);
    const pairs = pairsOf(list);
    const variables = this.variables(pairs);
    const bound = bind(locals, pairs, variables);
    this.binders += bound.length;
    const { id } = this.read(body, locals);
    this.binders -= bound.length;
    for (const stack of bound) stack.pop();
    // An atom, so that no rule can reach a bound variable.
    return this.symbols.terms.make(`${name} ${variables.map((variable) => variable.id)} ${id}`, [], BOOL);
  }
}

/** Returns the stacks to pop when the scope ends. */
function bind(locals: Locals, pairs: [string, SExpr][], values: Term[]): Term[][] {
  return pairs.map(([name], at) => {
    const stack = locals.get(name) ?? [];
    stack.push(values[at] as Term);
    locals.set(name, stack);
    return stack;
  });
}
