import type { Call } from '@isl-lang/evidence';
import type { Expression, ExpressionOf } from '@isl-lang/isl-parser';
import { coreOf, isOptional } from '@isl-lang/isl-parser/internal';
import { itemAt } from '../library/collections.js';
import { minus } from '../values/arithmetic.js';
import { decoderFor, ownField } from '../values/decode.js';
import { not } from '../values/kleene.js';
import { multiply, parseNumber } from '../values/numbers.js';
import {
  type Finite,
  failure,
  isRecord,
  kindOf,
  missing,
  misuse,
  Pattern,
  Time,
  type Truth,
  Unknown,
  type Value,
} from '../values/value.js';
import { itemTypeOf } from './calls.js';

import { compileBinary } from './operators.js';
import { compileQuantifier } from './quantifiers.js';
import { compileReference } from './references.js';
import { cellOf, type Evaluator, meaningOf, type Scope, type Test } from './scope.js';

function constant(value: Value): Evaluator {
  return (): Value => value;
}

function compileIndex(node: ExpressionOf<'index'>, scope: Scope): Evaluator {
  const [object, index] = [compile(node.object, scope), compile(node.index, scope)];
  const core = coreOf(meaningOf(scope, node.object).type);
  const site = { budget: scope.runtime.budget, itemType: core.kind === 'map' ? itemTypeOf(core) : undefined };
  const decodeItem = decoderFor(meaningOf(scope, node).type);
  const notRecorded = missing(
    `${scope.runtime.textAt(node.span)} was not recorded`,
    'declare it as a Map, where a key may be absent',
  );
  return (call: Call): Value => {
    const [whole, key] = [object(call), index(call)];
    if (isRecord(whole) && typeof key === 'string') {
      const raw = ownField(whole, key);
      const field = core.kind === 'record' ? core.fields.get(key) : undefined;
      if (raw !== undefined) return decodeItem(raw);
      return core.kind === 'map' || (field && isOptional(field.type)) ? null : notRecorded;
    }
    const item = key instanceof Unknown ? key : itemAt(site, whole, key);
    return item === undefined ? misuse('indexing', whole, key) : decodeItem(item);
  };
}

/** Evaluates `body` with the variable of a `let` bound. */
export function withBinding<Answer>(
  node: ExpressionOf<'let'>,
  scope: Scope,
  body: (call: Call) => Answer,
): (call: Call) => Answer {
  const value = compile(node.value, scope);
  const cell = cellOf(scope, meaningOf(scope, node).binds);
  return (call: Call): Answer => {
    const outer = cell.value;
    cell.value = value(call);
    const answer = body(call);
    cell.value = outer;
    return answer;
  };
}

/** Turns an expression into a closure, once for all calls. */
export function compile(node: Expression, scope: Scope): Evaluator {
  const { reference } = meaningOf(scope, node);
  if (reference) return compileReference(node, reference, scope);
  switch (node.kind) {
    case 'literal':
      return constant(node.value);
    case 'number':
      return constant(parseNumber(node.text) as Finite);
    case 'duration':
      return constant(new Time('duration', multiply(parseNumber(node.text) as Finite, node.unitMs)));
    case 'regex':
      return constant(new Pattern(node.pattern, node.flags));
    case 'list': {
      const items = node.items.map((item) => compile(item, scope));
      return (call: Call): Value => items.map((item) => item(call));
    }
    case 'object': {
      const fields = node.fields.map(({ name, value }) => [name, compile(value, scope)] as const);
      return (call: Call): Value => Object.fromEntries(fields.map(([name, value]) => [name, value(call)]));
    }
    case 'index':
      return compileIndex(node, scope);
    case 'unary': {
      if (node.operator === 'not') {
        const test = compileTest(node.operand, scope);
        return (call: Call): Value => not(test(call));
      }
      const operand = compile(node.operand, scope);
      return (call: Call): Value => minus(operand(call));
    }
    case 'binary':
      return compileBinary(node, scope);
    case 'conditional': {
      const [condition, whenTrue, whenFalse] = [
        compileTest(node.condition, scope),
        compile(node.whenTrue, scope),
        compile(node.whenFalse, scope),
      ];
      return (call: Call): Value => {
        const truth = condition(call);
        return truth instanceof Unknown ? truth : (truth ? whenTrue : whenFalse)(call);
      };
    }
    case 'quantifier':
      return compileQuantifier(node, scope);
    case 'let':
      return withBinding(node, scope, compile(node.body, scope));
    case 'old':
      return compile(node.operand, { ...scope, phase: 'before' });
    case 'name':
    case 'member':
    case 'call':
    case 'is':
      throw new Error(`the parser left '${node.name}' without a meaning`);
  }
}

const YIELD_TRUTH = new Set(['iff', 'implies', 'or', 'xor', 'and', '==', '!=', '<', '<=', '>', '>=', 'in', 'not']);

/** Nothing but true counts as true. */
export function compileTest(node: Expression, scope: Scope): Test {
  const evaluate = compile(node, scope);
  if ('operator' in node && YIELD_TRUTH.has(node.operator)) return evaluate as Test;
  const where = scope.runtime.textAt(node.span);
  return (call: Call): Truth => {
    const value = evaluate(call);
    if (typeof value === 'boolean' || value instanceof Unknown) return value;
    const example = typeof value === 'number' ? 'x == 1' : 'x != null';
    return failure(`${where} is ${kindOf(value)}, not true or false`, `compare it with something, as in '${example}'`);
  };
}
