import type { BuiltInName, Expression } from '@isl-lang/isl-parser';
import { and, compare, literal, overItems, share } from '../ir/build.js';
import type { Expr } from '../ir/program.js';
import { Unsupported } from '../ir/unsupported.js';
import type { Exact } from './fractions.js';
import type { Translation } from './translation.js';
import { isValid } from './validity.js';

export function translateBuiltIn(
  translation: Translation,
  { name, args }: { name: BuiltInName; args: readonly Expression[] },
): Exact {
  const { fractions, call } = translation;
  const [subject, other] = args as [Expression, Expression];
  const values = (): [Exact, Exact, Exact] => args.map((arg) => translation.present(arg)) as [Exact, Exact, Exact];
  const size = ({ expr }: Exact): Expr =>
    fractions.apply(expr.type.kind === 'string' ? 'string.length' : 'array.length', expr);
  if (name === 'contains') return { expr: translation.comparisons.contains(subject, other) };
  if (name === 'is_valid')
    return { expr: isValid(translation, translation.value(subject), translation.meaningOf(subject).type, true) };
  const [a, b, c] = values();
  switch (args.length > 0 && name) {
    case 'length':
      if (a.expr.type.kind === 'string' && call.dialect.textUnit === 'utf-16')
        throw new Unsupported("arithmetic on the length of a text in a spec's clause");
      return { expr: size(a) };
    case 'is_empty':
    case 'is_not_empty':
      return { expr: compare(name === 'is_empty' ? '==' : '>', size(a), literal(0n)) };
    case 'starts_with':
    case 'ends_with':
      return {
        expr: fractions.apply(name === 'starts_with' ? 'string.startsWith' : 'string.endsWith', a.expr, b.expr),
      };
    case 'between':
      // It is unknown if either end is, whatever the other says.
      return { expr: share(fractions.compare('<=', a, c), (isBelow) => and(fractions.compare('>=', a, b), isBelow)) };
    case 'abs':
      return fractions.either(fractions.isNegative(a), fractions.negated(a), a);
    case 'floor':
      return fractions.floor(a);
    case 'ceil':
      return fractions.negated(fractions.floor(fractions.negated(a)));
    case 'round':
      if (args.length === 1) return fractions.round(a);
      break;
    case 'sum':
      return {
        expr: overItems('sum', { name: 'item', of: a.expr, site: call.site }, (expr) =>
          translation.addend(translation.unwrapped({ expr })),
        ),
      };
    case 'min':
    case 'max':
      if (args.length > 1)
        return values().reduce((best, next) =>
          fractions.either(fractions.compare(name === 'min' ? '<=' : '>=', best, next), best, next),
        );
  }
  throw new Unsupported(`${name} in a spec's clause`);
}
