import { type Expression, type ExpressionOf, parseExpression } from '@isl-lang/isl-parser';
import {
  absent,
  and,
  array,
  compare,
  conditional,
  literal,
  not,
  or,
  present,
  type Relation,
  record,
  share,
} from '../ir/build.js';
import type { Expr, Site } from '../ir/program.js';
import { FLOAT, INT, isNumeric, isScalar, type Type, typeText } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';
import type { Dialect } from '../language.js';
import { admittingAbsence } from './absence.js';
import { lowerCall, lowerIndex, lowerMember, lowerName } from './access.js';
import { contains } from './built-ins.js';
import { chainedOwnersOf, markOptionalLinks } from './chains.js';
import { isAbsent, itemEquality, relate, sidesOf } from './comparisons.js';
import { inHost } from './host-reading.js';
import { isPython } from './hosts.js';
import { type NumberOperator, Numbers } from './numbers.js';
import { againstExtreme, lowerQuantifier, rangeIn } from './quantifiers.js';
import { absenceIn, type Scope, withName } from './scope.js';
import { withoutZigSpellings } from './zig-spellings.js';

const MIRRORED: Record<Relation, Relation> = { '==': '==', '!=': '!=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
const HOST_OPERATORS = ['//', '**', '&', '|', '^', '<<', '>>'];

/** What the host has and a contract lacks, with the way to say it. */
const OTHER_SPELLINGS: [RegExp, string][] = [
  [/\.reduce\(/, 'write a sum as sum(xs), or as sum(x in xs: x.price)'],
  [/\?\.\[/, 'write xs?.at(i) for an item, and o?.name for a field'],
  [/\btypeof\b/, 'leave out typeof: a value is taken to have its declared type'],
  [/\bis +(?:not +)?\w+\./, 'compare with == or !='],
  [/\bfor +\(?\w+ *,|\[[^\]]* for |::-?\d/, 'go by index, as in all(result[i] == xs[i] for i in range(len(xs)))'],
];

const insideOf = (type: Type): Type => (type.kind === 'optional' ? type.inner : type);

export function parseClaim(text: string): Expression {
  // A remark may hold anything.
  const claim = text.replace(/("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`)|#.*/g, '$1');
  const escapes = claim.replace(/\\(?:[nrt\\"']|u[\da-fA-F]{4})/g, '');
  if (escapes.includes('\\'))
    throw new Unsupported('an escape that a contract does not know', undefined, 'use \\n, \\t or \\uXXXX');
  if (/`[^`]*\$\{/.test(claim)) throw new Unsupported('a template in a contract', undefined, 'join texts with +');
  const respelt = withoutZigSpellings(text);
  const { expression, diagnostics } = parseExpression(respelt, { host: true });
  if (expression) {
    markOptionalLinks(expression, respelt);
    return expression;
  }
  throw new Unsupported(
    `text that is not one expression (${diagnostics[0]?.message})`,
    undefined,
    OTHER_SPELLINGS.find(([written]) => written.test(claim))?.[1] ?? 'correct it; a remark may follow after #',
  );
}

/** Turns the expression of one directive into the intermediate language. */
export class Lowering {
  readonly numbers: Numbers;
  /** Where the host's `and` or `or` may give an absent flag, which is as false as these, but equals no Boolean. */
  private readonly onlyTests = new WeakSet<Expr>();

  constructor(
    readonly dialect: Dialect,
    readonly site: Site,
  ) {
    this.numbers = new Numbers(dialect, { site, effect: 'unmodelled' });
  }

  claim(node: Expression, scope: Scope): Expr {
    return this.asTruth(this.value(node, scope));
  }

  requirement(node: Expression, scope: Scope): { expr: Expr; inHost?: Expr } {
    const claim = this.claim(node, scope);
    return { expr: admittingAbsence(claim, this.dialect.numbersAreFloats), inHost: inHost(claim, this.dialect) };
  }

  asTruth(value: Expr): Expr {
    const { numbersAreFloats, division } = this.dialect;
    // In JavaScript and Python, a flag that is absent is false.
    const isFlag = value.type.kind === 'optional' && value.type.inner.kind === 'bool';
    if (isFlag && (numbersAreFloats || division === 'gives a float'))
      return share(value, (it) => and(not(isAbsent(it)), this.numbers.unwrapped(it)));
    const truth = this.numbers.unwrapped(value);
    if (truth.type.kind === 'bool') return truth;
    throw new Unsupported(
      `a value of type ${typeText(value.type)} as a condition`,
      undefined,
      'compare it with something',
    );
  }

  /** With `wanted`, a written number, list or null takes that type. */
  value(node: Expression, scope: Scope, wanted?: Type): Expr {
    const inner = wanted?.kind === 'optional' ? wanted.inner : wanted;
    const absence = absenceIn(node, scope);
    if (absence && inner) return absent(absence === 'null' ? null : undefined, inner);
    if (absence) throw new Unsupported(`${absence} outside a comparison`);
    if (node.kind === 'index' && wanted?.kind === 'optional' && this.dialect.numbersAreFloats)
      return present(this.maybe(node, scope));
    const value = node.kind === 'list' ? this.list(node.items, scope, inner) : this.lower(node, scope);
    const converted = inner?.kind === 'float' && value.type.kind === 'int' ? this.asFloat(value) : value;
    return !wanted ? value : wanted.kind === 'optional' ? present(converted) : this.numbers.passedOn(converted);
  }

  /** For a value that is tested for absence, or compared with one that may be absent. */
  maybe(node: Expression, scope: Scope): Expr {
    const read = (link: Expression): Expr =>
      link.kind === 'index' ? lowerIndex(this, link, scope, true) : this.value(link, scope);
    const value = read(node);
    const owners = (this.dialect.numbersAreFloats ? chainedOwnersOf(node, scope) : []).map(read);
    const stops = owners.filter(({ type }) => type.kind === 'optional').map((owner) => isAbsent(owner));
    if (stops.length === 0) return value;
    return conditional(or(...stops), absent(undefined, insideOf(value.type)), present(value));
  }

  private list(nodes: Expression[], scope: Scope, wanted: Type | undefined): Expr {
    if (wanted?.kind === 'record' && wanted.isTuple && wanted.fields.size === nodes.length) {
      const parts = [...wanted.fields].map(
        ([name, type], at) => [name, this.value(nodes[at] as Expression, scope, type)] as const,
      );
      return record(new Map(parts), wanted);
    }
    const element = wanted?.kind === 'array' ? wanted.element : undefined;
    const values = nodes.map((item) => this.value(item, scope, element));
    const items = values.every(({ type }) => isNumeric(type)) ? this.numbers.merged(...values) : values;
    return array(items[0] ? this.numbers.derived(items[0], ...items).type : (element ?? INT), items);
  }

  private lower(node: Expression, scope: Scope): Expr {
    const { numbers } = this;
    switch (node.kind) {
      case 'literal':
        return literal(node.value as boolean | string);
      case 'number':
        return numbers.written(node.text);
      case 'name':
        return lowerName(node, scope);
      case 'member':
        return lowerMember(this, node, scope);
      case 'index':
        return lowerIndex(this, node, scope);
      case 'unary':
        return node.operator === 'not'
          ? not(this.claim(node.operand, scope))
          : numbers.negated(this.value(node.operand, scope));
      case 'binary':
        return this.binary(node, scope);
      case 'conditional':
        return this.either(this.claim(node.condition, scope), ...this.sides(node.whenTrue, node.whenFalse, scope));
      case 'quantifier':
        return lowerQuantifier(this, node, scope);
      case 'let':
        return share(this.value(node.value, scope), (value) =>
          this.value(node.body, withName(scope, node.variable, value)),
        );
      case 'old':
        return this.value(node.operand, { ...scope, names: scope.oldNames });
      case 'call':
        return this.call(node, scope);
      default:
        if (node.kind !== 'is' || !['None', 'True', 'False'].includes(node.name))
          throw new Unsupported(`this kind of expression (${node.kind}) in a contract`);
        if (node.name !== 'None' && insideOf(this.value(node.operand, scope).type).kind !== 'bool')
          throw new Unsupported(`'is ${node.name}' on a value that may be no bool`, undefined, 'compare with == or !=');
        return this.comparison('==', node.operand, { kind: 'name', name: node.name, span: node.span }, scope);
    }
  }

  private call(node: ExpressionOf<'call'>, scope: Scope): Expr {
    const [left, right] = node.args.map(({ value }) => value) as [Expression, Expression];
    if (node.name === '===') return this.comparison('==', left, right, scope, true);
    if (!HOST_OPERATORS.includes(node.name)) return lowerCall(this, node, scope);
    return this.numbers.calculate(node.name as NumberOperator, this.value(left, scope), this.value(right, scope));
  }

  /** A written null takes the type of the other side. */
  private sides(a: Expression, b: Expression, scope: Scope): [Expr, Expr] {
    if (absenceIn(a, scope) && !absenceIn(b, scope)) return this.sides(b, a, scope).reverse() as [Expr, Expr];
    const first = this.value(a, scope);
    return [first, this.value(b, scope, absenceIn(b, scope) && present(first).type)];
  }

  private asFloat(value: Expr): Expr {
    return isPython(this.dialect) ? (this.numbers.merged(value, literal(0))[0] as Expr) : this.numbers.toFloat(value);
  }

  private optionalFloat(value: Expr): Expr {
    if (insideOf(value.type).kind !== 'int') return present(value);
    return share(value, (it) =>
      conditional(
        isAbsent(it),
        conditional(isAbsent(it, 'undefined'), absent(undefined, FLOAT), absent(null, FLOAT)),
        present(this.asFloat(it)),
      ),
    );
  }

  private either(condition: Expr, a: Expr, b: Expr): Expr {
    const { numbers } = this;
    const isOptional = [a, b].some(({ type }) => type.kind === 'optional');
    const hasFloat = [a, b].some(({ type }) => insideOf(type).kind === 'float');
    const sides = isOptional
      ? [a, b].map((side) => (hasFloat ? this.optionalFloat(side) : present(side)))
      : isNumeric(a.type) && isNumeric(b.type)
        ? numbers.merged(a, b)
        : [a, b];
    return numbers.derived(conditional(condition, ...(sides as [Expr, Expr])), ...sides);
  }

  private binary({ operator, left, right }: ExpressionOf<'binary'>, scope: Scope): Expr {
    const { numbers } = this;
    const claims = (): [Expr, Expr] => [this.claim(left, scope), this.claim(right, scope)];
    switch (operator) {
      case 'and':
      case 'or': {
        const [a, b] = [this.value(left, scope), this.value(right, scope)];
        const test = (operator === 'and' ? and : or)(this.asTruth(a), this.asTruth(b));
        const mayBeGiven = operator === 'and' ? [a, b] : [b];
        if (mayBeGiven.some((side) => side.type.kind === 'optional' || this.onlyTests.has(side)))
          this.onlyTests.add(test);
        return test;
      }
      case 'implies':
        return or(not(this.claim(left, scope)), this.claim(right, scope));
      case 'iff':
      case 'xor':
        return compare(operator === 'iff' ? '==' : '!=', ...claims());
      case 'in':
        return this.membership(left, right, scope);
      case '??':
        return share(this.maybe(left, scope), (it) =>
          this.either(isAbsent(it), this.value(right, scope), numbers.unwrapped(it)),
        );
      case '+':
      case '-':
      case '*':
      case '/':
      case '%': {
        const [a, b] = [left, right].map((side) => numbers.unwrapped(this.value(side, scope))) as [Expr, Expr];
        if (operator !== '+' || isNumeric(a.type)) return numbers.calculate(operator, a, b);
        return numbers.apply(
          a.type.kind === 'array' && !this.dialect.numbersAreFloats ? 'array.concat' : 'string.concat',
          a,
          b,
        );
      }
      default:
        return this.comparison(operator, left, right, scope);
    }
  }

  private comparison(relation: Relation, left: Expression, right: Expression, scope: Scope, isStrict = false): Expr {
    if (absenceIn(left, scope) && !absenceIn(right, scope))
      return this.comparison(MIRRORED[relation], right, left, scope, isStrict);
    const absence = absenceIn(right, scope);
    if (absence && (relation === '==' || relation === '!=')) {
      // A value that is never absent must still be there to be read.
      const test = share(this.maybe(left, scope), (it) => isAbsent(it, isStrict ? absence : undefined));
      return relation === '==' ? test : not(test);
    }
    const extreme =
      againstExtreme(this, relation, left, right, scope) ??
      againstExtreme(this, MIRRORED[relation], right, left, scope);
    if (extreme) return extreme;
    const a = this.value(left, scope);
    const b = this.value(right, scope, right.kind === 'list' ? a.type : undefined);
    if ([a, b].some((side) => this.onlyTests.has(side)))
      throw new Unsupported("a comparison with an 'and' or an 'or' that may be absent", undefined, 'use iff');
    if (isStrict && !isScalar(a.type) && this.dialect.numbersAreFloats)
      throw new Unsupported('a comparison of objects by identity', undefined, 'compare their values with == or !=');
    // An undefined flag is false as a test, but does not equal false.
    const mayBeUndefined = (node: Expression, other: Expr): boolean =>
      ['optional', 'bool'].includes(other.type.kind) &&
      (node.kind === 'index' || chainedOwnersOf(node, scope).length > 0);
    const beside = (node: Expression, own: Expr, other: Expr): Expr =>
      (relation === '==' || relation === '!=') && mayBeUndefined(node, other) ? this.maybe(node, scope) : own;
    return relate(this.numbers, relation, beside(left, a, b), beside(right, b, a), isStrict);
  }

  private isItem(sought: Expression, item: Expression, scope: Scope): Expr {
    const test = this.comparison('==', sought, item, scope);
    const sides = isPython(this.dialect) ? sidesOf.get(test) : undefined;
    return sides?.every(({ type }) => insideOf(type).kind === 'float')
      ? itemEquality(this.numbers, ...sides, false)
      : test;
  }

  private membership(left: Expression, right: Expression, scope: Scope): Expr {
    if (right.kind === 'list') return or(...right.items.map((item) => this.isItem(left, item, scope)));
    const [range, value] = [rangeIn(this, right, scope), this.value(left, scope)];
    if (!range) return contains(this, this.numbers.unwrapped(this.value(right, scope)), value);
    const isInRange = (it: Expr): Expr => {
      const isWhole = it.type.kind === 'float' ? [this.numbers.apply('float.isInteger', it)] : [];
      return and(...isWhole, compare('<=', range.from, it), compare('<', it, range.to));
    };
    if (value.type.kind !== 'optional') return share(this.numbers.numeric(value), isInRange);
    return share(value, (it) => and(not(isAbsent(it)), share(this.numbers.numeric(it), isInRange)));
  }
}
