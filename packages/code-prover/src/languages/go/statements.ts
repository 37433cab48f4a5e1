import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { assign, compare, literal, operation, or, read } from '../../ir/build.js';
import type { Expr } from '../../ir/program.js';
import { at } from '../../ir/unsupported.js';
import { checkOf } from '../compiled/arithmetic.js';
import { lowerCases } from '../compiled/cases.js';
import { type Node, part } from '../compiled/file.js';
import { type Flow, NO_VALUE, type Place } from '../compiled/flow.js';
import type { Signature } from '../compiled/front-end.js';
import type { HostType, Typed } from '../compiled/types.js';
import { fieldOf, itemOf, structOf, zeroOf } from '../compiled/values.js';
import { Expressions } from './expressions.js';
import { constantIn, listIn, type Names, specsOf } from './names.js';
import { combine, constant, INT, type Value } from './numbers.js';

const MAKERS = ['errors.New', 'fmt.Errorf', 'fmt.Sprintf'];

export const bodyOf = (node: Node): Node[] =>
  childrenOf(node)
    .filter(({ type }) => type === 'statement_list')
    .flatMap((list) => childrenOf(list));

export class Statements {
  private readonly expressions: Expressions;

  constructor(
    private readonly flow: Flow,
    private readonly names: Names,
    private readonly signature: Signature,
    /** What a bare `return` gives. */
    private readonly namedResults: readonly Expr[],
  ) {
    this.expressions = new Expressions(flow, names);
  }

  all(nodes: readonly Node[]): void {
    for (let place = 0; place < nodes.length; place++) {
      const [node, next] = [nodes[place] as Node, nodes[place + 1]];
      at(this.flow.file.siteOf(node), () => {
        if (next && this.passesOnError(node, next)) place++;
        else this.lower(node);
      });
    }
  }

  /** Lowers `x, err := f()` if `if err != nil { return 0, err }` follows, since a rejection ends the caller too. */
  private passesOnError(node: Node, next: Node): boolean {
    const { flow, expressions } = this;
    const [targets, [call, ...others]] = [listIn(node, 'left'), listIn(node, 'right')];
    const error = targets.at(-1)?.text;
    if (
      node.type !== 'short_var_declaration' ||
      !call ||
      others.length > 0 ||
      targets.length !== 2 ||
      !this.signature.mayFail
    )
      return false;
    const [leave, ...more] = next.type === 'if_statement' ? bodyOf(part(next, 'consequence')) : [];
    const returned =
      leave?.type === 'return_statement' && more.length === 0 ? childrenOf(childrenOf(leave)[0] ?? leave) : [];
    const isPlain =
      childrenOf(next).length === 2 && childOf(next, 'condition')?.text.replace(/\s/g, '') === `${error}!=nil`;
    const onlyReturnsIt =
      returned.at(-1)?.text === error &&
      returned.slice(0, -1).every(({ text }) => /^(?:-?\d+|false|\w+\{\})$/.test(text));
    // An error variable is not modelled, so it must not hide one that is.
    if (!isPlain || !onlyReturnsIt || flow.lookup(error ?? '') || this.names.declares(error ?? '')) return false;
    const { type, expr } = expressions.call(call, flow.file.siteOf(call), true);
    const { text } = targets[0] as Node;
    if (flow.isDeclaredHere(text) && text !== '_') flow.variablePlace(text).set(expr);
    else flow.declare(text, type, expr);
    return true;
  }

  private block(node: Node): void {
    this.flow.scoped(() => this.all(bodyOf(node)));
  }

  private lower(node: Node, label?: string): void {
    const { flow, expressions } = this;
    const [first = node, second = node] = childrenOf(node);
    switch (node.type) {
      case 'block':
        this.block(node);
        break;
      case 'labeled_statement':
        this.lower(second === node ? flow.file.refuse(node) : second, first.text);
        break;
      case 'const_declaration':
        for (const spec of specsOf(node)) this.declareConstants(node, spec);
        break;
      case 'var_declaration':
        for (const spec of specsOf(node))
          this.declare(childrenOf(spec, 'name'), listIn(spec, 'value'), childOf(spec, 'type'));
        break;
      case 'short_var_declaration':
        this.declare(listIn(node, 'left'), listIn(node, 'right'));
        break;
      case 'assignment_statement':
      case 'inc_statement':
      case 'dec_statement':
        this.assign(node);
        break;
      case 'expression_statement':
        if (first.type === 'call_expression' && expressions.outerName(part(first, 'function')) === 'panic')
          this.reject(childrenOf(part(first, 'arguments')), node);
        else flow.emit({ kind: 'evaluate', value: expressions.lower(first).expr });
        break;
      case 'if_statement':
        flow.scoped(() => {
          this.all(childrenOf(node, 'initializer'));
          flow.branch(
            expressions.lower(part(node, 'condition')).expr,
            () => this.block(part(node, 'consequence')),
            () => this.all(childrenOf(node, 'alternative')),
          );
        });
        break;
      case 'for_statement':
        flow.scoped(() =>
          first.type === 'range_clause' ? this.range(node, first, label) : this.loop(node, first, label),
        );
        break;
      case 'expression_switch_statement':
        flow.scoped(() => this.cases(node, label));
        break;
      case 'break_statement':
      case 'continue_statement':
        flow.jump(node.type === 'break_statement' ? 'break' : 'continue', first === node ? undefined : first.text);
        break;
      case 'return_statement':
        this.leave(first === node ? [] : childrenOf(first), node);
        break;
      default:
        if (node.type !== 'empty_statement') flow.file.refuse(node);
    }
  }

  /** Evaluates all of them before any is assigned. One call may give several. */
  private values(nodes: readonly Node[], types: readonly (HostType | undefined)[]): Typed[] {
    const keep = ({ type, expr }: Typed): Typed => ({ type, expr: types.length > 1 ? this.flow.keep(expr) : expr });
    if (nodes.length === types.length) return nodes.map((node, place) => keep(this.expressions.as(node, types[place])));
    const tuple = keep(this.expressions.as(nodes[0] as Node));
    return types.map((_, place) => fieldOf(tuple, String(place)));
  }

  /** The names of a line are in scope only after it. */
  private declareConstants(declaration: Node, spec: Node): void {
    const { flow, names } = this;
    const values = childrenOf(spec, 'name').map(
      ({ text }) => [text, constantIn(declaration, text, (iota) => new Expressions(flow, names, iota))] as const,
    );
    for (const [name, value] of values) flow.bind(name, value);
  }

  private declare(targets: readonly Node[], nodes: readonly Node[], written?: Node): void {
    const { flow } = this;
    const declared = written && this.expressions.typeOf(written);
    const types = targets.map(
      ({ text }) => declared ?? (flow.isDeclaredHere(text) ? flow.lookup(text)?.type : undefined),
    );
    const values =
      declared && nodes.length === 0
        ? targets.map(() => ({ type: declared, expr: zeroOf(declared) }))
        : this.values(nodes, types);
    for (const [place, { type, expr }] of values.entries()) {
      const { text } = targets[place] as Node;
      if (text === '_') flow.emit({ kind: 'evaluate', value: expr });
      else if (flow.isDeclaredHere(text)) flow.variablePlace(text).set(expr);
      else flow.declare(text, declared ?? type, expr);
    }
  }

  private place(node: Node): Place {
    const { flow } = this;
    if (node.type === 'identifier') return flow.variablePlace(node.text);
    if (node.type === 'selector_expression')
      return flow.fieldPlace(this.place(part(node, 'operand')), part(node, 'field').text);
    if (node.type !== 'index_expression') return flow.file.refuse(node, 'a change through a pointer');
    return flow.itemPlace(
      this.place(part(node, 'operand')),
      this.expressions.as(part(node, 'index')).expr,
      checkOf(flow.file.siteOf(node)),
    );
  }

  private assign(node: Node): void {
    const isStep = node.type !== 'assignment_statement';
    const [targets, nodes] = isStep ? [childrenOf(node), []] : [listIn(node, 'left'), listIn(node, 'right')];
    const operator = isStep ? node.text.slice(-1) : part(node, 'operator').text.slice(0, -1);
    const places = targets.map((target) => (target.text === '_' ? undefined : this.place(target)));
    const [only] = places;
    const operand = (): Value => (nodes[0] ? this.expressions.lower(nodes[0]) : constant(1n));
    const values =
      operator && only
        ? [combine(operator, { type: only.type, expr: only.get() }, operand(), this.flow.file.siteOf(node))]
        : this.values(
            nodes,
            places.map((place) => place?.type),
          );
    for (const [at, { expr }] of values.entries()) {
      const place = places[at];
      if (place) place.set(expr);
      else this.flow.emit({ kind: 'evaluate', value: expr });
    }
  }

  /** The text of a message is not modelled, but what goes into it is evaluated. */
  private message(node: Node): void {
    const isMade =
      node.type === 'call_expression' && MAKERS.includes(this.expressions.outerName(part(node, 'function')) ?? '');
    if (isMade) for (const arg of childrenOf(part(node, 'arguments'))) this.message(arg);
    else if (!node.type.endsWith('string_literal') && !this.isError(node))
      this.flow.emit({ kind: 'evaluate', value: this.expressions.as(node).expr });
  }

  private isError(node: Node): boolean {
    const made = node.type === 'identifier' && !this.flow.lookup(node.text) ? this.names.initialOf(node.text) : node;
    return (
      made?.type === 'call_expression' &&
      MAKERS.slice(0, 2).includes(this.expressions.outerName(part(made, 'function')) ?? '')
    );
  }

  private reject(evaluated: readonly Node[], node: Node): void {
    for (const each of evaluated) if (each.type !== 'nil') this.message(each);
    this.flow.emit({
      kind: 'throw',
      exception: node.type === 'return_statement' ? 'error' : 'panic',
      site: this.flow.file.siteOf(node),
    });
  }

  private leave(nodes: readonly Node[], node: Node): void {
    const { result, mayFail } = this.signature;
    const error = mayFail ? nodes.at(-1) : undefined;
    if (error && error.type !== 'nil') {
      if (!this.isError(error))
        this.flow.file.refuse(
          error,
          'an error that may be nil',
          'return nil, or an error from errors.New or fmt.Errorf',
        );
      this.reject(nodes, node);
      return;
    }
    const isTuple = result.kind === 'struct' && result.isTuple;
    const types = isTuple ? [...result.fields.values()] : result.kind === 'void' ? [] : [result];
    const values =
      nodes.length === 0
        ? this.namedResults
        : this.values(error ? nodes.slice(0, -1) : nodes, types).map(({ expr }) => expr);
    this.flow.emit({
      kind: 'return',
      value: isTuple
        ? structOf(result, new Map(values.map((value, place) => [String(place), value])))
        : (values[0] ?? NO_VALUE),
    });
  }

  private loop(node: Node, head: Node, name?: string): void {
    const body = part(node, 'body');
    const test = head.type === 'for_clause' ? childOf(head, 'condition') : head === body ? undefined : head;
    this.all(childrenOf(head, 'initializer'));
    const condition = test && ((): Expr => this.expressions.lower(test).expr);
    this.flow.loop({
      node,
      body,
      name,
      condition,
      lowerBody: () => this.block(body),
      lowerStep: () => this.all(childrenOf(head, 'update')),
    });
  }

  private range(node: Node, head: Node, name?: string): void {
    const { flow } = this;
    const [[key, item], over, body] = [
      listIn(head, 'left'),
      this.expressions.as(part(head, 'right')),
      part(node, 'body'),
    ];
    if (key && !head.children.some(({ type }) => type === ':='))
      flow.file.refuse(head, 'a range that assigns to variables outside it');
    const whole = { type: over.type, expr: flow.keep(over.expr, 'range') };
    const type = over.type.kind === 'array' ? INT : over.type;
    const counter = { name: 'index', type: type.ir };
    flow.emit(assign(counter, literal(0n)));
    const end = over.type.kind === 'array' ? operation('array.length', [whole.expr]) : whole.expr;
    const lowerBody = (): void => {
      if (key) flow.declare(key.text, type, read(counter));
      const value = item && itemOf(whole, read(counter), checkOf(flow.file.siteOf(head)));
      if (value) flow.declare(item.text, value.type, value.expr);
      this.block(body);
    };
    const label = key && key.text !== '_' ? key.text : 'index';
    const names = new Map(label === 'index' && flow.lookup(label) ? [] : [[label, read(counter)]]);
    const lowerStep = (): void => flow.emit(assign(counter, operation('int.add', [read(counter), literal(1n)])));
    flow.loop({ node, body, name, names, condition: () => compare('<', read(counter), end), lowerBody, lowerStep });
  }

  private cases(node: Node, name?: string): void {
    const { flow, expressions } = this;
    this.all(childrenOf(node, 'initializer'));
    const written = childOf(node, 'value');
    const value = written && expressions.as(written);
    const subject = value && flow.keep(value.expr);
    const testOf = (label: Node): Expr =>
      subject ? compare('==', subject, expressions.as(label, value.type).expr) : expressions.lower(label).expr;
    const cases = childrenOf(node)
      .filter(({ type }) => type.endsWith('_case'))
      .map((each) => {
        const lower = (): void => {
          const goesOn = bodyOf(each).at(-1)?.type === 'fallthrough_statement';
          this.all(bodyOf(each).slice(0, goesOn ? -1 : undefined));
          if (!goesOn) flow.jump('break');
        };
        return { test: each.type === 'default_case' ? undefined : or(...listIn(each, 'value').map(testOf)), lower };
      });
    lowerCases(flow, cases, name);
  }
}
