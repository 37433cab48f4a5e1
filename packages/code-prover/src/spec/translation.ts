import type {
  BoundExpression,
  Expression,
  ExpressionOf,
  Field,
  Meaning,
  Reference,
  Variable,
} from '@isl-lang/isl-parser';
import { coreOf, FAILURE_OUTCOMES, isOptional } from '@isl-lang/isl-parser/internal';
import { isAbsent } from '../contract/comparisons.js';
import { and, compare, conditional, FALSE, field, literal, not, or, overItems } from '../ir/build.js';
import type { Expr, Site } from '../ir/program.js';
import { Unsupported } from '../ir/unsupported.js';
import type { Dialect } from '../language.js';
import { translateBuiltIn } from './built-ins.js';
import { Comparisons } from './comparisons.js';
import { decimal, type Exact, Fractions } from './fractions.js';

/** One way in which a call ends, in terms of the function's parameters and result. */
export interface CallParts {
  dialect: Dialect;
  site: Site;
  inputs: ReadonlyMap<string, Expr>;
  result?: Expr;
  /** Set if the call failed. */
  code?: Expr;
}

export function endedAs(outcome: string, { code }: Pick<CallParts, 'code'>): Expr {
  if (outcome === 'always' || outcome === 'success' || !code)
    return literal(outcome === 'always' || (outcome === 'success' && !code));
  return FAILURE_OUTCOMES.includes(outcome) ? literal(true) : compare('==', code, literal(outcome));
}

export function scalar(value: string | number | boolean): Exact {
  return typeof value === 'number' ? decimal(String(value)) : { expr: literal(value) };
}

/**
 * Says a spec's clause in the intermediate language. Where the result is defined, the evaluator gives the same on a
 * recorded call. What might mean anything else is refused.
 */
export class Translation {
  readonly fractions: Fractions;
  readonly comparisons: Comparisons;

  constructor(
    readonly call: CallParts,
    private readonly bound?: BoundExpression,
    private readonly variables: ReadonlyMap<Variable, Exact> = new Map(),
  ) {
    this.fractions = new Fractions({ site: call.site, effect: 'unmodelled' });
    this.comparisons = new Comparisons(this);
  }

  /** Of another expression, about `subject`. */
  about(bound: BoundExpression, subject?: Exact): Translation {
    return new Translation(this.call, bound, new Map(bound.subject && subject ? [[bound.subject, subject]] : []));
  }

  whole(): Expr {
    return this.bound ? this.truth(this.bound.expression) : literal(true);
  }

  meaningOf(node: Expression): Meaning {
    return this.bound?.meanings.get(node) ?? { type: { kind: 'any' }, isSecret: false };
  }

  truth(node: Expression): Expr {
    return and(this.present(node).expr);
  }

  unwrapped(value: Exact): Exact {
    return value.expr.type.kind === 'optional' ? { expr: this.fractions.apply('optional.get', value.expr) } : value;
  }

  present(node: Expression): Exact {
    return this.unwrapped(this.value(node));
  }

  /** A trace leaves out a field that is undefined. It is then its default, or null if it is optional, or else unknown. */
  recorded(expr: Expr, declared: Field | undefined, hasDefault = false): Exact {
    if (expr.type.kind !== 'optional' || !expr.type.absences.includes('undefined')) return { expr };
    if (hasDefault && declared?.default) {
      const fallback = this.about(declared.default);
      return this.fractions.either(
        isAbsent(expr, 'undefined'),
        fallback.present(declared.default.expression),
        this.unwrapped({ expr }),
      );
    }
    const isNull = declared && isOptional(declared.type) && !declared.flags.has('defaulted');
    return { expr: isNull ? expr : this.fractions.provided(not(isAbsent(expr, 'undefined')), expr) };
  }

  value(node: Expression): Exact {
    const { type, reference } = this.meaningOf(node);
    const core = coreOf(type);
    const isRenamed =
      core.kind === 'enum' && [...core.members].some(([name, value]) => typeof value === 'string' && name !== value);
    if (
      ['timestamp', 'duration', 'map', 'union'].includes(core.kind) ||
      isRenamed ||
      (core.kind === 'list' && core.isSet)
    )
      throw new Unsupported(
        `a spec's ${isRenamed ? 'enum with values of its own' : core.kind === 'list' ? 'set' : core.kind}`,
      );
    if (reference) return this.reference(node, reference);
    switch (node.kind) {
      case 'number':
        return decimal(node.text);
      case 'literal':
        if (node.value !== null) return scalar(node.value);
        break;
      case 'unary':
        return node.operator === 'not'
          ? { expr: not(this.truth(node.operand)) }
          : this.fractions.negated(this.present(node.operand));
      case 'binary':
        return this.binary(node);
      case 'conditional':
        return this.fractions.either(
          this.truth(node.condition),
          this.present(node.whenTrue),
          this.present(node.whenFalse),
        );
      case 'quantifier':
        return this.quantifier(node);
      case 'let':
        return this.binding(node, this.value(node.value)).value(node.body);
      case 'old':
        return this.value(node.operand);
      case 'index': {
        const [owner, index] = [this.present(node.object), this.present(node.index)];
        if (!index.over)
          return {
            expr: this.fractions.apply(
              'array.get',
              owner.expr,
              this.fractions.calculate('+', index, decimal('0')).expr,
            ),
          };
      }
    }
    throw new Unsupported(`this kind of expression (${node.kind}) in a spec's clause`);
  }

  private binding(node: Expression, value: Exact): Translation {
    return new Translation(
      this.call,
      this.bound,
      new Map(this.variables).set(this.meaningOf(node).binds as Variable, value),
    );
  }

  private reference(node: Expression, reference: Reference): Exact {
    const { inputs, result, code } = this.call;
    const input = (name: string, declared?: Field): Exact => {
      const value = inputs.get(name);
      if (value) return this.recorded(value, declared, true);
      throw new Unsupported(
        `the input ${name}, which the function does not take`,
        undefined,
        `name a parameter, or a field of its only one, ${name}`,
      );
    };
    if (reference.kind === 'input-field') return input(reference.field.name, reference.field);
    if (reference.kind === 'result' && result) return { expr: result };
    if (reference.kind === 'result') return { expr: this.fractions.provided(FALSE, FALSE) };
    if (reference.kind === 'outcome') return { expr: endedAs(reference.name, this.call) };
    if (reference.kind === 'constant') return this.about(reference.value).value(reference.value.expression);
    if (reference.kind === 'built-in') return translateBuiltIn(this, reference);
    if (reference.kind === 'value')
      return node.kind === 'is'
        ? { expr: this.comparisons.equal(this.value(node.operand), scalar(reference.value)) }
        : scalar(reference.value);
    if (reference.kind === 'variable' && !reference.rewound && this.variables.has(reference.variable)) {
      const value = this.variables.get(reference.variable) as Exact;
      return reference.field
        ? this.recorded(field(this.unwrapped(value).expr, reference.field.name), reference.field)
        : value;
    }
    if (reference.kind === 'field' && node.kind === 'member') {
      const owner = this.meaningOf(node.object).reference?.kind;
      if (owner === 'input') return input(node.name, reference.field);
      if (owner === 'error' && node.name === 'code' && code) return { expr: code };
      const { expr } = this.present(node.object);
      if (expr.type.kind !== 'record' && reference.otherwise)
        return translateBuiltIn(this, { name: reference.otherwise, args: [node.object] });
      return this.recorded(field(expr, node.name), reference.field);
    }
    throw new Unsupported(`a use of ${'name' in node ? node.name : reference.kind} in a spec's clause`);
  }

  private binary({ operator, left, right }: ExpressionOf<'binary'>): Exact {
    const truths = (): [Expr, Expr] => [this.truth(left), this.truth(right)];
    switch (operator) {
      case 'and':
        return { expr: and(...truths()) };
      case 'or':
        return { expr: or(...truths()) };
      case 'implies':
        return { expr: or(not(this.truth(left)), this.truth(right)) };
      case 'iff':
      case 'xor':
        return { expr: compare(operator === 'iff' ? '==' : '!=', ...truths()) };
      case '==':
        return { expr: this.comparisons.areEqual(left, right) };
      case '!=':
        return { expr: not(this.comparisons.areEqual(left, right)) };
      case '<':
      case '<=':
      case '>':
      case '>=':
        return {
          expr: this.comparisons.relate(operator, left, right, () =>
            this.fractions.compare(operator, this.present(left), this.present(right)),
          ),
        };
      case 'in':
        return { expr: this.comparisons.contains(right, left) };
      case '??':
        return this.fractions.either(isAbsent(this.value(left).expr), this.present(right), this.present(left));
      default: {
        const [a, b] = [this.present(left), this.present(right)];
        return operator === '+' && a.expr.type.kind === 'string'
          ? { expr: this.fractions.apply('string.concat', a.expr, b.expr) }
          : this.fractions.calculate(operator, a, b);
      }
    }
  }

  private quantifier(node: ExpressionOf<'quantifier'>): Exact {
    const { operator, collection, body } = node;
    if (operator === 'filter' || operator === 'map' || operator === 'find')
      throw new Unsupported(`${operator} in a spec's clause`);
    const kind = operator === 'count' ? 'sum' : operator === 'none' ? 'any' : operator;
    const expr = overItems(
      kind,
      { name: node.variable ?? 'item', of: this.present(collection).expr, site: this.call.site },
      (item): Expr => {
        const inner = this.binding(node, { expr: item });
        if (operator === 'sum') return this.addend(inner.present(body));
        return operator === 'count' ? conditional(inner.truth(body), literal(1n), literal(0n)) : inner.truth(body);
      },
    );
    return { expr: operator === 'none' ? not(expr) : expr };
  }

  addend(value: Exact): Expr {
    if (value.over) throw new Unsupported("a sum of fractions in a spec's clause");
    return this.fractions.calculate('+', value, decimal('0')).expr;
  }
}
