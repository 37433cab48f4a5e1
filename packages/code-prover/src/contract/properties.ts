import { compare, literal, operation, present, read } from '../ir/build.js';
import type { Expr, Unit, Variable } from '../ir/program.js';
import { haveSameShape, isNumeric, isScalar } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';
import { relate, sidesOf } from './comparisons.js';
import type { Contract } from './contract.js';
import type { Directive } from './directives.js';
import { Numbers } from './numbers.js';

export const PROPERTIES = ['idempotent', 'monotonic', 'no_arbitrage', 'secret'];

export interface Step {
  result: Variable;
  args: readonly Expr[];
  /** Another version of the function. It gets the same inputs, however the calls before it ended. */
  rival?: Unit;
}

/** A claim about several calls of one function. It covers the inputs on which they all return. */
export interface Property {
  directive: Directive;
  /** Besides the function's parameters. */
  inputs: Variable[];
  /** Besides its `requires`, of each call whose arguments are not results. */
  assumes: Expr[];
  calls: Step[];
  expr: Expr;
}

function isSame(a: Expr, b: Expr): Expr {
  const same = operation('same', [a, b]);
  sidesOf.set(same, [a, b]);
  return same;
}

/** Nothing, if a reader could take another one for the first: this one is an enum, or may be left out. */
function firstNumber(parameters: readonly Variable[]): Variable | undefined {
  const [first, other] = parameters.filter(({ type }) => isNumeric(type.kind === 'optional' ? type.inner : type));
  const isInDoubt = first && (first.type.kind === 'optional' || ('oneOf' in first.type && first.type.oneOf));
  return other && isInDoubt ? undefined : first;
}

/** The parameters that the directive names, or else the first one that is a number. */
function chosen({ name, argument }: Directive, { procedure: { parameters } }: Contract): Variable[] {
  const names = argument
    .replace(/#.*/, '')
    .split(/[\s,()]+/)
    .filter(Boolean);
  const found = names.map((wanted) => parameters.find((each) => each.name === wanted));
  const usual = name === 'secret' ? undefined : name === 'idempotent' ? parameters[0] : firstNumber(parameters);
  const all = names.length > 0 ? found : [usual];
  if (all.every((each) => each !== undefined) && (name === 'secret' || all.length === 1)) return all;
  const suggestion = `name ${name === 'secret' ? 'some' : 'one'} of its parameters, as in ${name}(${parameters[0]?.name ?? 'x'})`;
  throw new Unsupported(`${name} without a parameter that it is plainly about`, undefined, suggestion);
}

/** Two results that are alike in the model may differ in a field that it lacks. */
function ensureWholeResult({ name }: Directive, { unit, dialect, procedure: { parameters, result } }: Contract): void {
  const mayPassOn =
    name === 'secret' && !isScalar(result) && parameters.some(({ type }) => dialect.hasOmissions?.(type));
  if (mayPassOn || unit.mayReturnMore?.())
    throw new Unsupported(
      `${name} on a result that may have more fields than isl sees`,
      undefined,
      'give each object a type that lists all its fields, and leave out those such as a Date',
    );
}

export function readProperty(directive: Directive, contract: Contract): Property {
  const { procedure, dialect } = contract;
  const numbers = new Numbers(dialect, { site: directive.site, effect: 'unmodelled' });
  const varied = chosen(directive, contract);
  if (directive.name === 'secret' || directive.name === 'idempotent') ensureWholeResult(directive, contract);
  const inputs = varied.map(({ name, type }) => ({ name: `other_${name}`, type }));
  const [x, y] = [varied, inputs].map(([each]) => read(each as Variable)) as [Expr, Expr];
  const callWith = (name: string, values: Expr[]): Step => ({
    result: { name, type: procedure.result },
    args: procedure.parameters.map((each) => values[varied.indexOf(each)] ?? read(each)),
  });
  const [first, second] = [callWith('result', []), callWith('other_result', inputs.map(read))];
  const [fx, fy] = [read(first.result), read(second.result)];
  switch (directive.name) {
    case 'secret':
      return { directive, inputs, assumes: [], calls: [first, second], expr: isSame(fx, fy) };
    case 'monotonic':
      return {
        directive,
        inputs,
        assumes: [relate(numbers, '<=', x, y)],
        calls: [first, second],
        expr: relate(numbers, '<=', fx, fy),
      };
    case 'no_arbitrage': {
      const sum = numbers.calculate('+', x, y);
      const joined = callWith('joined_result', [x.type.kind === 'optional' ? present(sum) : sum]);
      const expr = relate(numbers, '>=', numbers.calculate('+', fx, fy), read(joined.result));
      return {
        directive,
        inputs,
        assumes: [x, y].map((each) => compare('>', numbers.numeric(each), literal(0n))),
        calls: [first, second, joined],
        expr,
      };
    }
    default: {
      const arg = x.type.kind === 'optional' ? present(fx) : fx;
      if (!haveSameShape(arg.type, x.type))
        throw new Unsupported('idempotent on a function that cannot take its own result');
      const again = callWith('result_again', [arg]);
      return { directive, inputs: [], assumes: [], calls: [first, again], expr: isSame(read(again.result), fx) };
    }
  }
}
