import type { Expression } from '@isl-lang/isl-parser';
import { coreOf } from '@isl-lang/isl-parser/internal';
import { isAbsent } from '../contract/comparisons.js';
import { and, compare, conditional, FALSE, literal, or, overItems, type Relation } from '../ir/build.js';
import type { Expr } from '../ir/program.js';
import { isNumeric } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';
import type { Exact } from './fractions.js';
import type { Translation } from './translation.js';

/** Equality, order and membership in a spec's clause, as the evaluator has them. */
export class Comparisons {
  constructor(private readonly translation: Translation) {}

  equal(a: Exact, b: Exact): Expr {
    const [x, y] = [a, b].map((each) => this.translation.unwrapped(each)) as [Exact, Exact];
    if (x.expr.type.kind === 'array' || x.expr.type.kind === 'record')
      throw new Unsupported("a spec's comparison of whole records or lists", undefined, 'compare their fields');
    const areEqual = isNumeric(x.expr.type)
      ? this.translation.fractions.compare('==', x, y)
      : compare('==', x.expr, y.expr);
    const [lacksA, lacksB] = [isAbsent(a.expr), isAbsent(b.expr)];
    return lacksA === FALSE && lacksB === FALSE
      ? areEqual
      : conditional(or(lacksA, lacksB), and(lacksA, lacksB), areEqual);
  }

  /** Texts of no declared type are equal if they spell one time. */
  areEqual(left: Expression, right: Expression): Expr {
    const isNull = (node: Expression): boolean => node.kind === 'literal' && node.value === null;
    if (isNull(left) || isNull(right)) return isAbsent(this.translation.value(isNull(left) ? right : left).expr);
    const [a, b] = [this.translation.value(left), this.translation.value(right)];
    const isUntyped = [left, right].every((side) => coreOf(this.translation.meaningOf(side).type).kind === 'any');
    if (isUntyped && this.translation.unwrapped(a).expr.type.kind === 'string')
      throw new Unsupported('a comparison of two texts that the spec gives no type');
    return this.relate('==', left, right, () => this.equal(a, b));
  }

  /** A trace counts code points, of which a JavaScript text has between half its length and all of it. */
  relate(relation: Relation, left: Expression, right: Expression, plainly: () => Expr): Expr {
    const units = [left, right].map((side) => this.unitsOf(side));
    if (!units[0] === !units[1]) return plainly();
    const other = this.translation.present(units[0] ? right : left);
    const at = (test: Relation, length: Expr): Expr =>
      units[0]
        ? this.translation.fractions.compare(test, { expr: length }, other)
        : this.translation.fractions.compare(test, other, { expr: length });
    const most = (units[0] ?? units[1]) as Expr;
    const fewest = this.translation.fractions.apply(
      'int.floorDiv',
      this.translation.fractions.apply('int.add', most, literal(1n)),
      literal(2n),
    );
    const tests: Relation[] = relation === '==' ? ['<', '>'] : [relation];
    return this.translation.fractions.provided(
      and(...tests.map((test) => compare('==', at(test, most), at(test, fewest)))),
      at(relation, most),
    );
  }

  private unitsOf(node: Expression): Expr | undefined {
    const { reference } = this.translation.meaningOf(node);
    const [text] =
      this.translation.call.dialect.textUnit === 'utf-16' &&
      reference?.kind === 'built-in' &&
      reference.name === 'length'
        ? reference.args
        : [];
    const value = text && this.translation.present(text).expr;
    return value?.type.kind === 'string' ? this.translation.fractions.apply('string.length', value) : undefined;
  }

  contains(whole: Expression, part: Expression): Expr {
    if (whole.kind === 'list') return or(...whole.items.map((item) => this.areEqual(part, item)));
    const of = this.translation.present(whole).expr;
    if (of.type.kind === 'string')
      return this.translation.fractions.apply('string.contains', of, this.translation.present(part).expr);
    if (coreOf(this.translation.meaningOf(whole).type).kind !== 'list')
      throw new Unsupported('a search in a list that the spec gives no type');
    return overItems('any', { name: 'item', of, site: this.translation.call.site }, (expr) =>
      this.equal({ expr }, this.translation.value(part)),
    );
  }
}
