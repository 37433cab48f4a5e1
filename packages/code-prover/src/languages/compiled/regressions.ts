import { smt } from '@isl-lang/smt-bridge';
import { and, conditional, FALSE, field, literal, not, operation, or, read } from '../../ir/build.js';
import type { Operator } from '../../ir/operators.js';
import type { Expr, ExprOf, Site, Variable } from '../../ir/program.js';
import { type Data, isScalar } from '../../ir/types.js';
import { freeVariablesOf, substitute } from '../../ir/walk.js';
import type { Regression } from '../../language.js';
import { concreteMachine, run } from '../../symbolic/concrete.js';
import { dataOf } from '../../symbolic/data.js';
import { fromData } from '../../symbolic/values.js';
import { DIALECT } from './dialect.js';
import type { CompiledUnit } from './front-end.js';
import type { Printer } from './replay.js';
import type { HostType } from './types.js';

type Form = 'and' | 'or' | 'conditional' | 'wide' | 'int' | `${'int' | 'other'}.${'equal' | 'less' | 'atMost'}`;

/** How a language spells the parts of a test. */
export interface Spelling {
  /** A value, as an expression of just this type. */
  literal(value: Data, type: HostType): string;
  field: Printer['field'];
  /**
   * Templates, with `$1`, `$2` and `$3` for the operands and brackets where needed. `wide` widens a machine integer
   * so that a contract's arithmetic does not overflow, and `int` is such a wide constant. One that is missing makes the
   * test ask only for another result than the wrong one.
   */
  forms: Partial<Record<Operator | Form, string>>;
}

/** A regression with its inputs filled in. */
export interface WrittenTest {
  unit: CompiledUnit;
  /** One line. It may hold any character, so it goes in a string or a line comment. */
  title: string;
  /** Each binds `name` to the result of a call. */
  calls: { name: string; args: string[] }[];
  claim?: string;
  mustReturn?: boolean;
}

const FLOAT: HostType = { kind: 'float', name: 'f64', ir: { kind: 'float' } };
const MAX_SPELLED_OUT = 200n;

class Unspellable extends Error {}

class ClaimWriter {
  constructor(
    private readonly spelling: Spelling,
    private readonly given: Regression['given'],
    private readonly results: ReadonlyMap<Variable, HostType>,
  ) {}

  /** What does not depend on a result is known. */
  known(expr: Expr): { data: Data } | 'undefined' | undefined {
    if (freeVariablesOf(expr).some((variable) => this.results.has(variable))) return undefined;
    const machine = concreteMachine(DIALECT);
    const bindings = new Map(
      this.given.map(({ variable, value }) => [variable, fromData(machine.context, variable.type, value)]),
    );
    const { isDefined, value } = machine.read(expr, { reach: smt.TRUE, bindings });
    return isDefined === smt.TRUE ? { data: dataOf(value) } : 'undefined';
  }

  private fill(form: Operator | Form, ...operands: string[]): string {
    const template = this.spelling.forms[form];
    if (template === undefined) throw new Unspellable();
    return template.replace(/\$(\d)/g, (_, at: string) => operands[Number(at) - 1] as string);
  }

  /** A part of a result, as the language has it. */
  part(expr: Expr): { text: string; type: HostType } {
    const own = expr.kind === 'read' ? this.results.get(expr.variable) : undefined;
    if (own && expr.kind === 'read') return { text: expr.variable.name, type: own };
    const inner =
      expr.kind === 'field'
        ? expr.record
        : expr.kind === 'operation' && expr.operator === 'optional.get'
          ? expr.args[0]
          : undefined;
    const { text, type } = inner ? this.part(inner) : { text: '', type: FLOAT };
    if (type.kind === 'optional') return { text: this.fill('optional.get', text), type: type.inner };
    if (type.kind !== 'struct' || expr.kind !== 'field') throw new Unspellable();
    return { text: this.spelling.field(text, expr.name, type), type: type.fields.get(expr.name) as HostType };
  }

  private spelledOut({ operator, index, from, to, items, body, site }: ExprOf<'quantifier'>): Expr {
    const [first, end] = [from, to].map((bound) => (this.known(bound) as { data?: bigint } | undefined)?.data);
    if (first === undefined || end === undefined || end - first > MAX_SPELLED_OUT || operator === 'sum')
      throw new Unspellable();
    const cases = Array.from({ length: Number(end - first) }, (_, step): Expr => {
      const at = literal(first + BigInt(step));
      const values = new Map([[index, at]]);
      if (items)
        values.set(items.variable, operation('array.get', [items.of, at], { check: { site, effect: 'traps' } }));
      return substitute(body, values);
    });
    return (operator === 'all' ? and : or)(...cases);
  }

  private operation(expr: ExprOf<'operation'>): string {
    const { operator, args } = expr;
    const [a, b] = args as [Expr, Expr];
    if (operator === 'optional.isAbsent') return this.fill(operator, this.part(a).text);
    const items = operator === 'array.get' && (this.known(a) as { data?: Data[] } | undefined)?.data;
    if (items && isScalar(expr.type) && items.length > 0)
      return this.write(
        items
          .map((item) => literal(item as bigint))
          .reduce((other, item, at) => conditional(operation('equal', [b, literal(BigInt(at))]), item, other)),
      );
    const relation = operator === 'same' ? 'equal' : operator;
    if (relation !== 'equal' && relation !== 'less' && relation !== 'atMost')
      return this.fill(operator, ...args.map((arg) => this.write(arg)));
    const isMixed = a.type.kind !== b.type.kind;
    const sides = args.map((side) =>
      this.write(isMixed && side.type.kind === 'int' ? operation('int.toFloat', [side]) : side),
    );
    if (!isScalar(a.type) || a.type.kind === 'optional') throw new Unspellable();
    return this.fill(`${a.type.kind === 'int' && !isMixed ? 'int' : 'other'}.${relation}`, ...sides);
  }

  write(expr: Expr): string {
    const known = this.known(expr);
    if (known === 'undefined')
      return this.write(expr.type.kind === 'bool' ? FALSE : literal(expr.type.kind === 'int' ? 0n : 0));
    if (known && typeof known.data === 'bigint') return this.fill('int', String(known.data));
    if (known && typeof known.data === 'number') return this.spelling.literal(known.data, FLOAT);
    if (known && typeof known.data === 'boolean') return String(known.data);
    switch (expr.kind) {
      case 'and':
      case 'or':
        return this.fill(expr.kind, this.write(expr.left), this.write(expr.right));
      case 'conditional':
        return this.fill(
          'conditional',
          ...[expr.condition, expr.whenTrue, expr.whenFalse].map((each) => this.write(each)),
        );
      case 'let':
        return this.write(substitute(expr.body, new Map([[expr.variable, expr.value]])));
      case 'guard':
        return this.write(expr.value);
      case 'quantifier':
        return this.write(this.spelledOut(expr));
      default: {
        if (expr.kind === 'operation' && expr.operator !== 'optional.get') return this.operation(expr);
        const { text, type } = this.part(expr);
        return type.kind === 'int' ? this.fill('wide', text) : text;
      }
    }
  }
}

/** That the scalars in a value are not all as they were. */
function differs(value: Expr, wrong: Data, site: Site): Expr {
  if (wrong instanceof Map) return or(...[...wrong].map(([name, part]) => differs(field(value, name), part, site)));
  const check = { site, effect: 'traps' } as const;
  if (value.type.kind !== 'optional')
    return typeof wrong === 'object' || wrong === undefined ? FALSE : not(operation('equal', [value, literal(wrong)]));
  const isAbsent = operation('optional.isAbsent', [value]);
  return wrong === null || wrong === undefined
    ? not(isAbsent)
    : or(isAbsent, differs(operation('optional.get', [value], { check }), wrong, site));
}

export function writtenTest(spelling: Spelling, regression: Regression): WrittenTest {
  const { title, given, calls, claim, mustReturn } = regression;
  const unit = regression.unit as CompiledUnit;
  const { parameters, result: resultType } = unit.signature;
  const writer = new ClaimWriter(spelling, given, new Map(calls.map(({ result }) => [result, resultType])));
  const dataIn = (arg: Expr): { data: Data } | undefined => writer.known(arg) as { data: Data } | undefined;
  const written = calls.map(({ result, args }) => ({
    name: result.name,
    args: args.map((arg, at) =>
      dataIn(arg) ? spelling.literal(dataIn(arg)?.data, parameters[at]?.type as HostType) : writer.part(arg).text,
    ),
  }));
  const test = { unit, mustReturn, title: title.replace(/[\p{Cc}\u2028\u2029\\]+/gu, ' ').trim(), calls: written };
  try {
    return { ...test, claim: claim && writer.write(claim) };
  } catch (thrown) {
    const [first] = calls;
    if (!(thrown instanceof Unspellable) || !first) throw thrown;
    const wrong = run(
      unit,
      first.args.map((arg) => dataIn(arg)?.data),
      DIALECT,
    );
    if (mustReturn && wrong.kind !== 'returned') return test;
    const changed = wrong.kind === 'returned' ? differs(read(first.result), wrong.value, unit.site) : FALSE;
    return { ...test, title: `${test.title} (asks only for another result)`, claim: writer.write(changed) };
  }
}
