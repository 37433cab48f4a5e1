import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { assign, compare, literal, operation, or, read } from '../../ir/build.js';
import type { Expr } from '../../ir/program.js';
import { at } from '../../ir/unsupported.js';
import { checkOf } from '../compiled/arithmetic.js';
import { lowerCases } from '../compiled/cases.js';
import { type Node, part } from '../compiled/file.js';
import type { Flow, Place } from '../compiled/flow.js';
import { itemOf, zeroOf } from '../compiled/values.js';
import type { Exits } from './exits.js';
import { Expressions } from './expressions.js';
import { bodyOf, constantIn, listIn, type Names, specsOf } from './names.js';
import { combine, constant, INT, type Value } from './numbers.js';

export class Statements {
  private readonly expressions: Expressions;

  constructor(
    private readonly flow: Flow,
    private readonly names: Names,
    private readonly exits: Exits,
  ) {
    this.expressions = new Expressions(flow, names);
  }

  all(nodes: readonly Node[]): void {
    for (let place = 0; place < nodes.length; place++) {
      const [node, next] = [nodes[place] as Node, nodes[place + 1]];
      at(this.flow.file.siteOf(node), () => {
        if (next && this.exits.passesOnError(node, next)) place++;
        else this.lower(node);
      });
    }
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
          this.exits.reject(childrenOf(part(first, 'arguments')), node);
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
        this.exits.leave(first === node ? [] : childrenOf(first), node);
        break;
      default:
        if (node.type !== 'empty_statement') flow.file.refuse(node);
    }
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
    const declared = written && this.expressions.variableType(written);
    const types = targets.map(
      ({ text }) => declared ?? (flow.isDeclaredHere(text) ? flow.lookup(text)?.type : undefined),
    );
    const values =
      declared && nodes.length === 0
        ? targets.map(() => ({ type: declared, expr: zeroOf(declared) }))
        : this.expressions.values(nodes, types);
    for (const [place, { type, expr }] of values.entries()) {
      const { text } = targets[place] as Node;
      if (text === '_') flow.emit({ kind: 'evaluate', value: expr });
      else if (flow.isDeclaredHere(text)) flow.variablePlace(text).set(expr);
      else flow.declare(text, declared ?? type, expr);
    }
  }

  private place(node: Node): Place {
    const { flow } = this;
    const local = flow.lookup(node.text);
    if (local && !local.variable)
      flow.file.refuse(node, `a change to ${node.text}`, 'calculate the new value in a function of its own');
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
        : this.expressions.values(
            nodes,
            places.map((place) => place?.type),
          );
    for (const [at, { expr }] of values.entries()) {
      const place = places[at];
      if (place) place.set(expr);
      else this.flow.emit({ kind: 'evaluate', value: expr });
    }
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
    const value = written && expressions.comparable(written, expressions.as(written));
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
