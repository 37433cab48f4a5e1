import { childNodes, type Syntax } from '@isl-lang/source-syntax/javascript';
import { calculated, compared, joined, negated, type Operand } from '../reading/assertions.js';
import { Literal } from '../reading/literal.js';
import { Constant, certain, handOver, madeFrom, Subject, textIn, Unknown, Value } from '../reading/values.js';
import { evaluateCall } from './calls.js';
import { expectation } from './expectations.js';
import { callAt, type Frame, type Node, siteOf } from './frame.js';
import { classOf, closureOf } from './functions.js';
import { bind, keyOf, memberOf } from './patterns.js';

export const COMPARISON = /^(?:[=!]==?|[<>]=?|instanceof|in)$/;

export function unwrapped(node: Node): Node {
  const isWrapper =
    node.type === 'TSAsExpression' ||
    node.type === 'TSNonNullExpression' ||
    node.type === 'ChainExpression' ||
    node.type === 'TSTypeAssertion' ||
    node.type === 'TSInstantiationExpression';
  return isWrapper ? unwrapped(node.expression) : node;
}

const operandOf = ({ module }: Frame, node: Node, value: Value): Operand => ({
  value,
  text: module.source.text.slice(node.start, node.end),
});

export function memberAt(frame: Frame, node: Syntax.MemberExpression, owner: Value): Value {
  const name = keyOf(frame, node.property, node.computed);
  return name === 'should' ? expectation(operandOf(frame, node.object, owner)) : memberOf(frame, owner, name, node);
}

/** Reads an expression after which no matcher can follow. Chai asserts by reading a property. */
export function finished(frame: Frame, node: Node, isDropped = false): Value {
  const value = evaluate(frame, node, isDropped);
  const inner = unwrapped(node.type === 'AwaitExpression' ? node.argument : node);
  if (inner.type === 'MemberExpression' && /\b(?:expect|should)\b/.test(operandOf(frame, inner, value).text ?? ''))
    value.discard({ ...callAt(frame, node), isDropped: isDropped && inner === node });
  return value;
}

function isMapping(node: Node): boolean {
  return (
    node.type === 'CallExpression' &&
    node.callee.type === 'MemberExpression' &&
    (node.callee.property as { name?: string }).name === 'map'
  );
}

function objectOf(frame: Frame, node: Syntax.ObjectExpression): Value {
  const members = new Map<string, Value>();
  let isWhole = true;
  for (const part of node.properties) {
    const value = evaluate(frame, part.type === 'Property' ? part.value : part.argument);
    const key = part.type === 'Property' ? keyOf(frame, part.key, part.computed) : undefined;
    isWhole &&= key !== undefined;
    if (part.type !== 'Property' && value instanceof Literal)
      for (const [name, member] of value.members) members.set(name, member);
    else members.set(key ?? `#${members.size}`, value);
  }
  return Object.assign(new Literal(members, isWhole), isWhole && { truth: true });
}

function branching(frame: Frame, test: Value, sides: readonly (() => Value)[]): Value[] {
  const { trail } = frame;
  return sides.flatMap((side, at) => {
    if (test.truth === undefined) return trail.perhaps(side);
    if (test.truth === (at === 0)) return side();
    trail.dead('unreachable-assertion', side);
    return [];
  });
}

/** With `isDropped`, nothing takes the value, so nothing waits for it if it is a promise. */
export function evaluate(frame: Frame, written: Node, isDropped = false): Value {
  const node = unwrapped(written);
  const { trail, scope, module } = frame;
  switch (node.type) {
    case 'Literal':
      return 'regex' in node ? new Value() : new Constant(node.value);
    case 'Identifier':
      return scope.read(node.name) ?? (node.name === 'undefined' ? new Constant(undefined) : module.global(node.name));
    case 'CallExpression':
    case 'NewExpression':
      return evaluateCall(frame, node, isDropped);
    case 'MemberExpression':
      return memberAt(frame, node, evaluate(frame, node.object));
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'FunctionDeclaration':
      return closureOf(frame, node);
    case 'ClassExpression':
    case 'ClassDeclaration':
      return classOf(frame, node);
    case 'ThisExpression':
    case 'Super':
      return frame.self ?? new Unknown();
    case 'AwaitExpression': {
      // Waiting for an array waits for none of its promises.
      const awaited = evaluate(frame, node.argument, isDropped && isMapping(node.argument));
      // What the code's promise settles to is not that promise.
      return awaited instanceof Subject && !awaited.isModule ? awaited.blurred() : awaited;
    }
    case 'ObjectExpression':
      return objectOf(frame, node);
    case 'ArrayExpression': {
      const isWhole = node.elements.every((item) => item && item.type !== 'SpreadElement');
      return Object.assign(
        Literal.of(
          node.elements.map((item) => (item ? evaluate(frame, item, isDropped) : new Value())),
          isWhole,
        ),
        isWhole && { truth: true },
      );
    }
    case 'SpreadElement':
      return evaluate(frame, node.argument).item(callAt(frame, node));
    case 'TemplateLiteral': {
      const parts = node.expressions.map((part) => evaluate(frame, part));
      if (!parts.every((part) => part instanceof Constant))
        return node.quasis.some(({ value }) => value.raw) ? certain(true) : new Value();
      return new Constant(
        node.quasis.map(({ value }, at) => `${value.cooked}${parts[at] ? parts[at].value : ''}`).join(''),
      );
    }
    case 'TaggedTemplateExpression':
      return evaluate(frame, node.tag).call({
        ...callAt(frame, node),
        args: [
          Literal.of(
            node.quasi.expressions.map((part) => evaluate(frame, part)),
            false,
          ),
        ],
      });
    case 'UnaryExpression': {
      const value = evaluate(frame, node.argument, node.operator === 'void');
      if (node.operator === '-' && value instanceof Constant && typeof value.value === 'number')
        return new Constant(-value.value);
      return node.operator === '!' ? negated(value) : new Value();
    }
    case 'BinaryExpression': {
      const [left, right] = [evaluate(frame, node.left), evaluate(frame, node.right)];
      return COMPARISON.test(node.operator)
        ? compared(node.operator, operandOf(frame, node.left, left), operandOf(frame, node.right, right))
        : calculated(node.operator, left, right);
    }
    case 'LogicalExpression': {
      const left = evaluate(frame, node.left);
      const test = node.operator === '??' ? new Value() : node.operator === '&&' ? left : negated(left);
      const [right = left] = branching(frame, test, [() => finished(frame, node.right, isDropped)]);
      if (left.truth === undefined && right.constructor !== Value && right.constructor !== Constant)
        right.escape(callAt(frame, node), new Subject());
      return node.operator === '??'
        ? madeFrom([left, right])
        : joined(node.operator === '||', operandOf(frame, node.left, left), operandOf(frame, node.right, right));
    }
    case 'ConditionalExpression': {
      const sides = branching(
        frame,
        evaluate(frame, node.test),
        [node.consequent, node.alternate].map((side) => () => finished(frame, side, isDropped)),
      );
      // As in `(isSlow ? it.skip : it)(…)`.
      const callable = sides.findLast(
        (side) => side.constructor !== Value && side.blurred() === side && !(side instanceof Literal),
      );
      return sides.length === 1
        ? (sides[0] as Value)
        : callable && sides.every((side) => side.constructor === callable.constructor)
          ? callable
          : handOver({ ...callAt(frame, node), args: sides }, new Value());
    }
    case 'AssignmentExpression': {
      const value = evaluate(frame, node.right);
      const store = (name: string, part: Value): void =>
        void (scope.assign(name, part) || frame.hoisting.declare(name, part, false));
      bind(frame, unwrapped(node.left), node.operator === '=' ? value : value.derived(), store);
      return value;
    }
    case 'SequenceExpression':
      return node.expressions
        .map((part, at) => finished(frame, part, isDropped || at < node.expressions.length - 1))
        .at(-1) as Value;
    case 'ImportExpression': {
      const specifier = textIn(evaluate(frame, node.source));
      trail.ranCode = true;
      return specifier === undefined ? new Subject() : module.load(specifier);
    }
    case 'TSSatisfiesExpression':
      trail.doubt(siteOf(frame, node), 'is checked only by the compiler');
      return evaluate(frame, node.expression, isDropped);
    case 'JSXIdentifier':
      return scope.read(node.name) ?? new Value();
    default:
      return node.type.startsWith('TS')
        ? new Value()
        : handOver(
            { ...callAt(frame, node), args: childNodes(node).map((part) => evaluate(frame, part)) },
            new Value(),
          );
  }
}
