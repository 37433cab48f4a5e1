import type { Call } from '@isl-lang/evidence';
import type { ExpressionOf, LogicOperator } from '@isl-lang/isl-parser';
import { contains } from '../library/collections.js';
import { calculate } from '../values/arithmetic.js';
import { equal, sharedType } from '../values/equality.js';
import { and, not, or } from '../values/kleene.js';
import { EXACT_OPERATIONS } from '../values/numbers.js';
import { GREATER, LESS, order, SAME } from '../values/order.js';
import { misuse, type Truth, Unknown, type Value } from '../values/value.js';
import { compileInLogs, itemTypeOf } from './calls.js';
import { compile, compileTest } from './expression.js';
import { type Evaluator, meaningOf, type Scope, type Test } from './scope.js';

const ACCEPTED_ORDERS = { '<': LESS, '<=': LESS | SAME, '>': GREATER, '>=': GREATER | SAME };

function compileLogic(operator: LogicOperator, left: Test, right: Test): Test {
  switch (operator) {
    case 'and':
      return (call: Call): Truth => {
        const first = left(call);
        return first !== false && and(first, right(call));
      };
    case 'or':
      return (call: Call): Truth => {
        const first = left(call);
        return first === true || or(first, right(call));
      };
    case 'implies':
      return (call: Call): Truth => {
        const first = left(call);
        return first === false || or(not(first), right(call));
      };
    case 'iff':
    case 'xor':
      return (call: Call): Truth => {
        const first = left(call);
        const second = right(call);
        if (first instanceof Unknown) return first;
        return second instanceof Unknown ? second : (first === second) === (operator === 'iff');
      };
  }
}

export function compileBinary(node: ExpressionOf<'binary'>, scope: Scope): Evaluator {
  const { operator } = node;
  if (operator === 'and' || operator === 'or' || operator === 'implies' || operator === 'iff' || operator === 'xor') {
    return compileLogic(operator, compileTest(node.left, scope), compileTest(node.right, scope));
  }
  const inLogs = operator === 'in' && compileInLogs(node.right, node.left, scope);
  if (inLogs) return inLogs;
  const { budget } = scope.runtime;
  const [left, right] = [compile(node.left, scope), compile(node.right, scope)];
  const [leftType, rightType] = [meaningOf(scope, node.left).type, meaningOf(scope, node.right).type];
  const type = sharedType(leftType, operator === 'in' ? itemTypeOf(rightType) : rightType);
  switch (operator) {
    case '==':
      return (call: Call): Value => equal(left(call), right(call), type, budget);
    case '!=':
      return (call: Call): Value => not(equal(left(call), right(call), type, budget));
    case '<':
    case '<=':
    case '>':
    case '>=': {
      const [accepted, areTimes] = [ACCEPTED_ORDERS[operator], type?.kind === 'timestamp'];
      return (call: Call): Value => {
        const first = left(call);
        const second = right(call);
        const found =
          typeof first === 'number' && typeof second === 'number'
            ? first < second
              ? LESS
              : first > second
                ? GREATER
                : SAME
            : order(first, second, areTimes);
        return typeof found === 'number' ? (found & accepted) !== 0 : found;
      };
    }
    case 'in': {
      const site = { budget, itemType: type };
      return (call: Call): Value => {
        const part = left(call);
        const whole = right(call);
        return part instanceof Unknown ? part : (contains(site, whole, part) ?? misuse("'in'", part, whole));
      };
    }
    case '??':
      return (call: Call): Value => left(call) ?? right(call);
    default: {
      const operate = EXACT_OPERATIONS[operator];
      return (call: Call): Value => {
        const first = left(call);
        const second = right(call);
        return typeof first === 'number' && typeof second === 'number'
          ? operate(first, second)
          : calculate(operator, first, second);
      };
    }
  }
}
