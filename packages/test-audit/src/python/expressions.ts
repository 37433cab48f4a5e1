import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { calculated, compared, joined, negated, type Operand } from '../reading/assertions.js';
import { Literal } from '../reading/literal.js';
import { type Call, Constant, handOver, madeFrom, Unknown, Value } from '../reading/values.js';
import { closureOf } from './definitions.js';
import { callAt, type Frame, type Node, part, siteOf } from './frame.js';
import { builtIn } from './libraries.js';

const CONSTANTS = { true: true, false: false, none: null };

/** Its keys are no attributes. */
class Dict extends Literal {
  override get(name: string): Value {
    return super.get(this.members.has(name) || name === 'length' ? '' : name);
  }
}

const squeezed = ({ text }: Node): string => text.replace(/("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|\s+/g, '$1');
const operandOf = (frame: Frame, node: Node): Operand => ({
  value: evaluate(frame, node),
  text: squeezed(node),
});

export function bind(frame: Frame, target: Node, value: Value): void {
  if (target.type === 'identifier' || (target.type === 'as_pattern_target' && target.children.length === 0))
    frame.scope.declare(target.text, value);
  else if (target.type === 'attribute')
    evaluate(frame, part(target, 'object')).set(part(target, 'attribute').text, value, callAt(frame, target));
  else if (target.type === 'subscript')
    evaluate(frame, part(target, 'value')).set(`#${target.start}`, value, callAt(frame, target));
  else {
    const parts = childrenOf(target);
    for (const [at, each] of parts.entries()) {
      const isWhole = target.type === 'as_pattern_target';
      bind(
        frame,
        each,
        isWhole
          ? value
          : (value instanceof Literal && value.members.size === parts.length && value.members.get(`${at}`)) ||
              value.item(callAt(frame, target)),
      );
    }
  }
}

function lookUp(frame: Frame, name: string): Value {
  const { scope, module, trail } = frame;
  const found = scope.read(name) ?? builtIn(name);
  if (found) return found;
  const starred = module.wildcards.map((each) => each.get(name, trail));
  return (
    starred.find((each) => !(each instanceof Unknown) && each.constructor !== Value && starred.length === 1) ??
    new Unknown(name)
  );
}

function evaluateCall(frame: Frame, node: Node, isDropped: boolean): Value {
  const { trail } = frame;
  const [callee, list] = [part(node, 'function'), part(node, 'arguments')];
  if (callee.text === 'super') return frame.inherited ?? new Unknown();
  const target = evaluate(frame, callee);
  const all = list.type === 'argument_list' ? childrenOf(list) : [list];
  const positional = all.filter(({ type }) => type !== 'keyword_argument' && type !== 'dictionary_splat');
  const named = all.filter(({ type }) => type === 'keyword_argument');
  const call: Call = {
    trail,
    site: siteOf(frame, node),
    isDropped,
    args: positional.map((arg) => evaluate(frame, arg)),
    keywords:
      named.length > 0
        ? new Map(named.map((arg) => [part(arg, 'name').text, evaluate(frame, part(arg, 'value'))]))
        : undefined,
    textOf: (at) => positional[at] && squeezed(positional[at]),
  };
  if (trail.assertions.has(callee.text) || trail.assertions.has(childOf(callee, 'attribute')?.text ?? ''))
    trail.check(call.site);
  return target.call(call);
}

function comprehension(outer: Frame, node: Node): Value {
  const frame = { ...outer, scope: outer.scope.inner() };
  for (const clause of childrenOf(node).filter(({ field }) => field !== 'body')) {
    if (clause.type === 'for_in_clause')
      bind(frame, part(clause, 'left'), evaluate(frame, part(clause, 'right')).item(callAt(frame, clause)));
    else evaluate(frame, clause);
  }
  const made = handOver(
    { ...callAt(frame, node), args: [frame.trail.perhaps(() => evaluate(frame, part(node, 'body')))] },
    new Value(),
  );
  return node.type === 'generator_expression' ? Object.assign(made, { truth: true }) : made;
}

export function evaluate(frame: Frame, node: Node, isDropped = false): Value {
  const { trail } = frame;
  const parts = (): Value[] => childrenOf(node).map((each) => evaluate(frame, each));
  switch (node.type) {
    case 'identifier':
      return lookUp(frame, node.text);
    case 'true':
    case 'false':
    case 'none':
      return new Constant(CONSTANTS[node.type]);
    case 'integer':
    case 'float':
      return Number.isNaN(Number(node.text)) ? new Value() : new Constant(Number(node.text));
    case 'string': {
      const holes = childrenOf(node).filter(({ type }) => type === 'interpolation');
      for (const hole of holes) evaluate(frame, part(hole, 'expression'));
      return holes.length > 0
        ? Object.assign(new Value(), childrenOf(node).some(({ type }) => type === 'string_content') && { truth: true })
        : new Constant(
            childrenOf(node)
              .flatMap(({ type, text }) => (type === 'string_content' ? text : []))
              .join(''),
          );
    }
    case 'call':
      return evaluateCall(frame, node, isDropped);
    case 'attribute':
      return evaluate(frame, part(node, 'object')).get(part(node, 'attribute').text, trail);
    case 'subscript': {
      const [owner = new Value(), key] = parts();
      const written =
        owner instanceof Literal && owner.spelling && key instanceof Constant
          ? owner.members.get(`${key.value}`)
          : undefined;
      if (written) return written;
      return owner.item(callAt(frame, node));
    }
    case 'parenthesized_expression':
    case 'await':
      return parts()[0] ?? new Value();
    case 'list':
    case 'set':
    case 'tuple':
    case 'expression_list': {
      const isWhole = childrenOf(node).every(({ type }) => !type.endsWith('splat'));
      const made = Literal.of(parts(), isWhole);
      return isWhole
        ? Object.assign(made, { truth: !made.isEmpty, flaw: node.type === 'tuple' ? 'asserted-tuple' : undefined })
        : made;
    }
    case 'dictionary': {
      const pairs = childrenOf(node).map((each) =>
        each.type === 'pair'
          ? ['key', 'value'].map((role) => evaluate(frame, part(each, role)))
          : [undefined, evaluate(frame, each)],
      );
      const members = new Map(
        pairs.map(([key, value = new Value()], at) => [key instanceof Constant ? `${key.value}` : `#${at}`, value]),
      );
      const isWhole = pairs.every(([key]) => key instanceof Constant);
      return Object.assign(new Dict(members, isWhole), isWhole && { truth: members.size > 0 });
    }
    case 'list_comprehension':
    case 'set_comprehension':
    case 'dictionary_comprehension':
    case 'generator_expression':
      return comprehension(frame, node);
    case 'lambda':
      return closureOf(frame, node);
    case 'not_operator':
      return negated(evaluate(frame, part(node, 'argument')));
    case 'unary_operator': {
      const [value] = parts();
      return value instanceof Constant && node.text.startsWith('-') && typeof value.value === 'number'
        ? new Constant(-value.value)
        : new Value();
    }
    case 'boolean_operator':
      return joined(
        part(node, 'operator').text === 'or',
        operandOf(frame, part(node, 'left')),
        trail.perhaps(() => operandOf(frame, part(node, 'right'))),
      );
    case 'binary_operator':
      return calculated(
        part(node, 'operator').text,
        evaluate(frame, part(node, 'left')),
        evaluate(frame, part(node, 'right')),
      );
    case 'comparison_operator': {
      const [a, b, more] = childrenOf(node).flatMap((each) =>
        each.type === 'line_continuation' ? [] : operandOf(frame, each),
      );
      const operator = node.children
        .filter(({ isNamed }) => !isNamed)
        .map(({ text }) => text)
        .join(' ')
        .replace(/\s+/, ' ');
      return a && b && !more ? compared(operator, a, b) : new Value();
    }
    case 'conditional_expression':
      return handOver({ ...callAt(frame, node), args: trail.perhaps(parts) }, new Value());
    case 'named_expression': {
      const value = evaluate(frame, part(node, 'value'));
      bind(frame, part(node, 'name'), value);
      return value;
    }
    case 'assignment':
    case 'augmented_assignment': {
      const right = childOf(node, 'right');
      const value = right ? evaluate(frame, right) : new Value();
      if (right)
        bind(
          frame,
          part(node, 'left'),
          node.type === 'assignment' ? value : madeFrom([evaluate(frame, part(node, 'left')), value]),
        );
      return value;
    }
    case 'yield':
      frame.returned.push(parts()[0] ?? new Value());
      return new Value();
    default:
      return handOver({ ...callAt(frame, node), args: parts() }, new Value());
  }
}
