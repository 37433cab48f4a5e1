import { BOOL, type Sort } from './sorts.js';
import { apply, type Formula, sortOf, type Term } from './term.js';

export const TRUE: Formula = apply(BOOL, 'true');
export const FALSE: Formula = apply(BOOL, 'false');

/** The prefix keeps a name apart from SMT-LIB's own, and the escapes keep it one symbol. */
function symbolFor(name: string): string {
  const escaped = (unit: string): string => `%${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `v.${name.replace(/[^\w.]/g, escaped)}`;
}

/** `name` may be any text. In one query, equal names are one variable. */
export function variable<S extends Sort>(name: string, sort: S): Term<S> {
  return { sort, head: symbolFor(name), args: [], declaration: { name, parameters: [], sort } };
}

/** A function of which nothing is known but that equal arguments give equal results. */
export function uninterpreted<S extends Sort>(
  name: string,
  parameters: readonly Sort[],
  sort: S,
): (...args: Term[]) => Term<S> {
  const declaration = { name, parameters, sort };
  return (...args: Term[]): Term<S> => {
    if (args.length !== parameters.length) throw new TypeError(`${name} takes ${parameters.length} arguments`);
    for (const [at, arg] of args.entries()) sortOf(name, [apply(parameters[at] as Sort, name), arg]);
    return { sort, head: symbolFor(name), args, declaration };
  };
}

export function bool(value: boolean): Formula {
  return value ? TRUE : FALSE;
}

export function not(operand: Formula): Formula {
  sortOf('not', [operand], 'Bool');
  if (operand === TRUE || operand === FALSE) return bool(operand === FALSE);
  return operand.head === 'not' ? (operand.args[0] as Formula) : apply(BOOL, 'not', operand);
}

function junction(head: string, neutral: Formula, operands: readonly Formula[]): Formula {
  sortOf(head, [neutral, ...operands]);
  const args = [...new Set(operands)].filter((operand) => operand !== neutral);
  if (args.includes(not(neutral))) return not(neutral);
  return args.length > 1 ? { sort: BOOL, head, args } : (args[0] ?? neutral);
}

export function and(...operands: Formula[]): Formula {
  return junction('and', TRUE, operands);
}

export function or(...operands: Formula[]): Formula {
  return junction('or', FALSE, operands);
}

export function implies(condition: Formula, claim: Formula): Formula {
  return or(not(condition), claim);
}

/** Identity: a Float64 NaN equals itself here, and the two zeros differ. `fp.eq` is IEEE's comparison. */
export function eq<S extends Sort>(a: Term<S>, b: Term<S>): Formula {
  sortOf('=', [a, b]);
  return a === b ? TRUE : apply(BOOL, '=', a, b);
}

export function ite<S extends Sort>(condition: Formula, whenTrue: Term<S>, whenFalse: Term<S>): Term<S> {
  sortOf('ite', [condition], 'Bool');
  const sort = sortOf('ite', [whenTrue, whenFalse]);
  if (condition === TRUE || whenTrue === whenFalse) return whenTrue;
  return condition === FALSE ? whenFalse : apply(sort, 'ite', condition, whenTrue, whenFalse);
}

function quantifier(head: string, binds: readonly Term[], body: Formula): Formula {
  sortOf(head, [body], 'Bool');
  if (binds.some(({ declaration, args }) => !declaration || args.length > 0))
    throw new TypeError(`${head} binds only variables`);
  return binds.length === 0 || body === TRUE || body === FALSE ? body : { sort: BOOL, head, args: [body], binds };
}

export function forall(variables: readonly Term[], body: Formula): Formula {
  return quantifier('forall', variables, body);
}

export function exists(variables: readonly Term[], body: Formula): Formula {
  return quantifier('exists', variables, body);
}
