import type { Syntax } from '@isl-lang/source-syntax/javascript';
import type { Statement } from '../../../ir/program.js';
import { keep } from './assignments.js';
import { equals } from './comparisons.js';
import type { Context, Target } from './context.js';
import { lower } from './expressions.js';
import { blockUntil, branch, inside, statements } from './statements.js';

/** Each case adds a level of blocks. */
const MAX_CASES = 300;

/** The tests come first and jump to their cases, which follow one another so that one falls into the next. */
export function switchStatement(context: Context, node: Syntax.SwitchStatement): Statement[] {
  const { cases } = node;
  if (cases.length > MAX_CASES) throw context.refusal(node.discriminant, `a switch with more than ${MAX_CASES} cases`);
  const subject = lower(context, node.discriminant);
  const [kept, value] = subject.kind === 'read' ? [[], subject] : keep(subject, 'subject');
  const exit: Target = { label: {}, kind: 'break' };
  const entries = cases.map((): Target => ({ label: {}, kind: 'break' }));
  const tests = cases.flatMap(({ test }, at) => {
    if (!test) return [];
    const matches = equals(context, value, lower(context, test), test);
    return [
      branch(
        context,
        matches,
        () => [context.jump(entries[at] as Target)],
        () => [],
      ),
    ];
  });
  const otherwise = context.jump(entries[cases.findIndex(({ test }) => !test)] ?? exit);
  const body = inside(context, { names: [], exit }, () =>
    cases.reduce(
      (earlier, { consequent }, at) => [
        ...blockUntil(context, entries[at] as Target, earlier),
        ...statements(context, consequent),
      ],
      [...tests, otherwise],
    ),
  );
  return [...kept, ...blockUntil(context, exit, body)];
}
