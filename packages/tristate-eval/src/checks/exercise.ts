import type { Call } from '@isl-lang/evidence';
import type { Expression } from '@isl-lang/isl-parser';
import { compileTest, withBinding } from '../compile/expression.js';
import { compileWalk } from '../compile/quantifiers.js';
import { meaningOf, type Scope } from '../compile/scope.js';
import { type Answer, IDLE, joinAnswers } from './check.js';

export type Judge = (call: Call) => Answer;

/**
 * Like a test, but tells "true" from "true because nothing was asked". It looks through the guards of the blocks
 * around a clause, and then through the `implies` or `all` at the top of the clause's own `core`.
 */
export function compileJudge(node: Expression, core: Expression | undefined, scope: Scope): Judge {
  const inner = (part: Expression): Judge =>
    node === core ? compileTest(part, scope) : compileJudge(part, core, scope);
  if (meaningOf(scope, node).reference) return compileTest(node, scope);
  if (node.kind === 'let') return withBinding(node, scope, inner(node.body));
  if (node.kind === 'binary' && node.operator === 'implies') {
    const [guard, claim] = [compileTest(node.left, scope), inner(node.right)];
    return (call: Call): Answer => {
      const applies = guard(call);
      if (applies === false) return IDLE;
      const answer = claim(call);
      if (applies === true) return answer;
      return answer === true || answer === IDLE ? IDLE : applies;
    };
  }
  if (node.kind !== 'quantifier' || node.operator !== 'all') return compileTest(node, scope);
  const [walk, claim] = [compileWalk(node, scope), inner(node.body)];
  return (call: Call): Answer => {
    let answer: Answer = IDLE;
    const unknown = walk(call, (): boolean => {
      answer = joinAnswers(answer, claim(call));
      return answer === false;
    });
    return unknown ?? answer;
  };
}
