import { OPERATORS, type Operator, type Signature } from './operators.js';
import type { Check, Expr, Fault, Quantifier, Site, Statement, Unit, Variable } from './program.js';
import {
  BOOL,
  FLOAT,
  haveSameShape,
  INT,
  isNumeric,
  optional,
  type RecordType,
  type Scalar,
  STRING,
  type Type,
  typeText,
} from './types.js';
import { Unsupported } from './unsupported.js';

const PLAIN = { bool: BOOL, int: INT, float: FLOAT, string: STRING };

function expectShape({ type }: Expr, wanted: Type): void {
  if (!haveSameShape(type, wanted))
    throw new Unsupported(`a value of type ${typeText(type)} in the place of ${typeText(wanted)}`);
}

export function literal(value: Scalar): Expr {
  const type = { boolean: BOOL, bigint: INT, number: FLOAT, string: STRING }[typeof value as 'string'];
  return { kind: 'literal', type, value };
}

export const [TRUE, FALSE] = [literal(true), literal(false)];

/** An absent value, where a present one would be of type `inner`. */
export function absent(value: null | undefined, inner: Type): Expr {
  return { kind: 'literal', type: optional(inner, value === null ? 'null' : 'undefined'), value };
}

export function read(variable: Variable): Expr {
  return { kind: 'read', type: variable.type, variable };
}

function inside(type: Type): Type {
  return type.kind === 'optional' ? type.inner : type.kind === 'array' ? type.element : type;
}

/** Throws `Unsupported` if the arguments are of other types than the operator takes. */
export function operation(
  operator: Operator,
  args: readonly Expr[],
  { check, target }: { check?: Check; target?: Type } = {},
): Expr {
  const { takes, gives, fault }: Signature = OPERATORS[operator];
  if ((fault && !check) || (gives === 'target' && !target))
    throw new TypeError(`${operator} lacks a check or a target`);
  const fits = ({ type }: Expr, at: number): boolean =>
    takes[at] === 'any' || takes[at] === type.kind || (takes[at] === 'number' && isNumeric(type));
  if (args.length !== takes.length || !args.every(fits))
    throw new Unsupported(`${operator.replace('.', ' ')} on ${args.map(({ type }) => typeText(type)).join(' and ')}`);
  const [first, second, third] = args as [Expr, Expr, Expr];
  if (operator === 'array.concat' || (operator === 'equal' && !args.every(({ type }) => isNumeric(type))))
    expectShape(second, first.type);
  if (operator === 'array.set') expectShape(third, inside(first.type));
  if (operator === 'array.filled' || operator === 'optional.of') expectShape(second ?? first, inside(target as Type));
  const type = { ...PLAIN, first: first.type, inside: inside(first.type), target: target as Type }[gives];
  return { kind: 'operation', type, operator, args, check };
}

export function not(operand: Expr): Expr {
  return operation('not', [operand]);
}

function junction(kind: 'and' | 'or', operands: Expr[]): Expr {
  for (const operand of operands) expectShape(operand, BOOL);
  const [first = literal(kind === 'and'), ...rest] = operands;
  return rest.reduce((left, right): Expr => ({ kind, type: BOOL, left, right }), first);
}

/** These two stop at the operand that decides. */
export function and(...operands: Expr[]): Expr {
  return junction('and', operands);
}

export function or(...operands: Expr[]): Expr {
  return junction('or', operands);
}

export type Relation = '==' | '!=' | '<' | '<=' | '>' | '>=';

export const RELATIONS: readonly string[] = ['==', '!=', '<', '<=', '>', '>='];

export function compare(relation: Relation, left: Expr, right: Expr): Expr {
  if (relation === '!=') return not(compare('==', left, right));
  if (relation === '==') return operation('equal', [left, right]);
  const operator = relation.length === 1 ? 'less' : 'atMost';
  if (relation.startsWith('<')) return operation(operator, [left, right]);
  // Two operands that may both fail must fail in their order.
  return isSimple(right)
    ? operation(operator, [right, left])
    : share(left, (first) => operation(operator, [right, first]));
}

export function conditional(condition: Expr, whenTrue: Expr, whenFalse: Expr): Expr {
  expectShape(condition, BOOL);
  expectShape(whenFalse, whenTrue.type);
  return { kind: 'conditional', type: whenTrue.type, condition, whenTrue, whenFalse };
}

function isSimple(value: Expr): boolean {
  return value.kind === 'literal' || value.kind === 'read' || (value.kind === 'field' && isSimple(value.record));
}

/** Evaluates `value` once, however often `use` mentions it. */
export function share(value: Expr, use: (shared: Expr) => Expr): Expr {
  if (isSimple(value)) return use(value);
  const variable = { name: 'it', type: value.type };
  const body = use(read(variable));
  return { kind: 'let', type: body.type, variable, value, body };
}

export function guard(condition: Expr, fault: Fault, check: Check, value: Expr): Expr {
  expectShape(condition, BOOL);
  return { kind: 'guard', type: value.type, condition, fault, check, value };
}

/** Leaves an optional as it is. */
export function present(value: Expr): Expr {
  return value.type.kind === 'optional' ? value : operation('optional.of', [value], { target: optional(value.type) });
}

export function array(element: Type, items: readonly Expr[]): Expr {
  for (const item of items) expectShape(item, element);
  return { kind: 'array', type: { kind: 'array', element }, items };
}

/** The fields are evaluated in the order of the map. */
export function record(fields: ReadonlyMap<string, Expr>, kind: Pick<RecordType, 'name' | 'isTuple'> = {}): Expr {
  const types = new Map([...fields].map(([name, { type }]) => [name, type]));
  return { kind: 'record', type: { kind: 'record', name: kind.name, isTuple: kind.isTuple, fields: types }, fields };
}

export function field(owner: Expr, name: string): Expr {
  const type = owner.type.kind === 'record' ? owner.type.fields.get(name) : undefined;
  if (!type) throw new Unsupported(`the member '${name}' of ${typeText(owner.type)}`);
  return { kind: 'field', type, record: owner, name };
}

/** The signature is given, since a recursive callee is still being lowered. */
export function call(
  callee: Unit,
  { parameters, result }: { parameters: readonly Variable[]; result: Type },
  args: readonly Expr[],
  site: Site,
): Expr {
  if (args.length !== parameters.length)
    throw new Unsupported(`a call of ${callee.name} with ${args.length} arguments`);
  for (const [at, arg] of args.entries()) expectShape(arg, (parameters[at] as Variable).type);
  return { kind: 'call', type: result, callee, args, site };
}

function quantifier(parts: Omit<Quantifier, 'kind'>): Expr {
  for (const bound of [parts.from, parts.to]) expectShape(bound, INT);
  const isSum = parts.operator === 'sum';
  if (!isSum || !isNumeric(parts.body.type)) expectShape(parts.body, isSum ? INT : BOOL);
  return { kind: 'quantifier', type: PLAIN[parts.body.type.kind as 'bool'], ...parts };
}

export function overRange(
  operator: Quantifier['operator'],
  { name, from, to, site }: { name: string; from: Expr; to: Expr; site: Site },
  body: (index: Expr) => Expr,
): Expr {
  const index = { name, type: INT };
  return quantifier({ operator, index, from, to, site, body: body(read(index)) });
}

export function overItems(
  operator: Quantifier['operator'],
  { name, of, site }: { name: string; of: Expr; site: Site },
  body: (item: Expr, index: Expr) => Expr,
): Expr {
  return share(of, (items: Expr): Expr => {
    const to = operation('array.length', [items]);
    const [index, variable] = [
      { name: `${name}_index`, type: INT },
      { name, type: inside(items.type) },
    ];
    const claim = body(read(variable), read(index));
    return quantifier({ operator, index, from: literal(0n), to, site, items: { variable, of: items }, body: claim });
  });
}

export function assign(variable: Variable, value: Expr, inPlace?: Site): Statement {
  expectShape(value, variable.type);
  return { kind: 'assign', variable, value, inPlace };
}
