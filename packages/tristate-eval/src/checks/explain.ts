import type { Call, Json } from '@isl-lang/evidence';
import type { Expression, ExpressionOf } from '@isl-lang/isl-parser';
import { compile, withBinding } from '../compile/expression.js';
import { compileWalk } from '../compile/quantifiers.js';
import { meaningOf, type Runtime, type Scope } from '../compile/scope.js';
import { toJson } from '../values/encode.js';
import type { Value } from '../values/value.js';
import type { Values } from './check.js';
import { tellsOfSecret } from './secrecy.js';

export function shown(value: Value, isSecret: boolean): Json {
  return isSecret && value !== null && typeof value !== 'boolean' ? { $isl: 'redacted' } : toJson(value);
}

export function faultValues({ fault, redactor }: Runtime, root: string, isSecret: boolean): Values {
  if (!fault) return {};
  const at = root + fault.path;
  const isHidden =
    isSecret ||
    fault.isSecret === true ||
    at
      .replaceAll('[]', '')
      .split('.')
      .slice(1)
      .some((name) => redactor.isSecretKey(name));
  const found = fault.found === undefined ? { $isl: 'opaque', value: 'nothing' } : shown(fault.found, isHidden);
  return { at, expected: fault.expected, found };
}

/** Runs once for a violated clause, so it compiles the parts that it needs as it goes. */
class Explainer {
  constructor(
    private readonly call: Call,
    private readonly scope: Scope,
  ) {}

  /** The values that made `node` come out as `outcome`. */
  explain(node: Expression, outcome: boolean): Values {
    const { reference } = meaningOf(this.scope, node);
    if (reference?.kind === 'built-in' && reference.name === 'is_valid' && !outcome) {
      const [subject] = reference.args as [Expression];
      this.evaluate(node);
      return faultValues(this.scope.runtime, this.textOf(subject), this.isSecret(subject));
    }
    if (reference?.kind === 'built-in') return reference.name.startsWith('never_') ? {} : this.byText(reference.args);
    if (reference?.kind === 'query') return this.byText(reference.keys.map(({ value }) => value));
    if (reference?.kind === 'function') return this.byText(reference.args);
    if (node.kind === 'is') return this.byText([node.operand]);
    if (node.kind === 'unary') return this.explain(node.operand, !outcome);
    if (node.kind === 'binary') return this.explainBinary(node, outcome);
    if (node.kind === 'quantifier') return this.explainQuantifier(node, outcome);
    if (node.kind === 'old')
      return new Explainer(this.call, { ...this.scope, phase: 'before' }).explain(node.operand, outcome);
    if (node.kind === 'conditional')
      return this.explain(this.evaluate(node.condition) ? node.whenTrue : node.whenFalse, outcome);
    if (node.kind === 'let')
      return withBinding(node, this.scope, (): Values => this.explain(node.body, outcome))(this.call);
    return this.byText([node]);
  }

  private evaluate(node: Expression): Value {
    return compile(node, this.scope)(this.call);
  }

  private isSecret(node: Expression): boolean {
    return tellsOfSecret(node, this.scope, this.call);
  }

  private textOf({ span }: Expression): string {
    return this.scope.runtime.textAt(span);
  }

  private show(node: Expression): Json {
    return shown(this.evaluate(node), this.isSecret(node));
  }

  private byText(nodes: Expression[]): Values {
    const computed = nodes.filter(({ kind }) => !['literal', 'number', 'duration', 'regex'].includes(kind));
    return Object.fromEntries(computed.map((node) => [this.textOf(node), this.show(node)]));
  }

  private explainBinary({ operator, left, right }: ExpressionOf<'binary'>, outcome: boolean): Values {
    if (operator === 'implies' && !outcome) return this.explain(right, false);
    if (operator === 'and' || operator === 'or')
      return this.explain(this.evaluate(left) === outcome ? left : right, outcome);
    // Beside a secret, the other side of a comparison is that secret or close to it.
    const isSecret = operator !== 'in' && [left, right].some((side) => this.isSecret(side));
    const side = (node: Expression): Json =>
      isSecret && node.kind !== 'number' && node.kind !== 'literal'
        ? shown(this.evaluate(node), true)
        : this.show(node);
    return { left: side(left), right: side(right) };
  }

  private explainQuantifier(node: ExpressionOf<'quantifier'>, outcome: boolean): Values {
    const witness = node.operator !== 'all';
    const hasWitness = outcome === (node.operator === 'any');
    if (!hasWitness) return this.byText([node.collection]);
    let values: Values = {};
    const body = compile(node.body, this.scope);
    compileWalk(node, this.scope)(this.call, (item: Value): boolean => {
      if (body(this.call) !== witness) return false;
      values = {
        ...this.explain(node.body, witness),
        [node.variable ?? 'row']: shown(item, this.isSecret(node.collection)),
      };
      return true;
    });
    return values;
  }
}

export function explainFailure(call: Call, scope: Scope): Values {
  scope.runtime.redactor.learnCall(call);
  return new Explainer(call, scope).explain(scope.bound.expression, false);
}
