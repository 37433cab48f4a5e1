import { childOf } from '@isl-lang/source-syntax/tree-sitter';
import type { Data } from '../../ir/types.js';
import type { CompiledUnit } from '../compiled/front-end.js';
import type { Spelling } from '../compiled/regressions.js';
import type { HostType } from '../compiled/types.js';

function floatOf(value: number): string {
  if (Number.isFinite(value) && !Object.is(value, -0)) return `float64(${value})`;
  return `islmath.Float64frombits(0x${new BigUint64Array(Float64Array.of(value).buffer)[0]?.toString(16)})`;
}

function literal(value: Data, type: HostType): string {
  if (type.kind === 'array')
    return `${type.name}{${(value as Data[]).map((item) => literal(item, type.element)).join(', ')}}`;
  if (type.kind === 'struct')
    return `${type.name}{${[...type.fields].map(([name, field]) => `${name}: ${literal((value as Map<string, Data>).get(name), field)}`).join(', ')}}`;
  if (typeof value !== 'number') return String(value);
  return /^f(?:loat)?64$/.test(type.name) ? floatOf(value) : `${type.name}(${floatOf(value)})`;
}

const big = (method: string): string => `new(big.Int).${method}($1, $2)`;

export const SPELLING: Spelling = {
  literal,
  field: (value, name, owner) => (owner.kind === 'struct' && owner.isTuple ? `${value}_${name}` : `${value}.${name}`),
  forms: {
    ...{ and: '($1 && $2)', or: '($1 || $2)', not: '!$1', wide: 'islBig($1)', int: 'islBig("$1")' },
    ...{ 'int.equal': '($1.Cmp($2) == 0)', 'int.less': '($1.Cmp($2) < 0)', 'int.atMost': '($1.Cmp($2) <= 0)' },
    ...{ 'other.equal': '($1 == $2)', 'other.less': '($1 < $2)', 'other.atMost': '($1 <= $2)' },
    ...{
      'int.add': big('Add'),
      'int.sub': big('Sub'),
      'int.mul': big('Mul'),
      'int.truncDiv': big('Quo'),
      'int.truncRem': big('Rem'),
    },
    ...{ 'int.and': big('And'), 'int.or': big('Or'), 'int.xor': big('Xor') },
    ...{ 'float.add': '($1 + $2)', 'float.sub': '($1 - $2)', 'float.mul': '($1 * $2)', 'float.div': '($1 / $2)' },
  },
};

/** Makes a call and binds `name` to its result. `onError` runs if it returns an error. */
export function binding(
  { signature, qualifiedName, definition }: CompiledUnit,
  name: string,
  args: readonly string[],
  onError: string,
): string[] {
  const { result, mayFail } = signature;
  const names =
    result.kind === 'void'
      ? []
      : result.kind === 'struct' && result.isTuple
        ? [...result.fields.keys()].map((key) => `${name}_${key}`)
        : [name];
  const all = [...names, ...(mayFail ? [`${name}Err`] : [])];
  const takesPointer = childOf(definition.node, 'receiver')?.text.includes('*');
  const callee = takesPointer ? `${qualifiedName.replace(/^[^.]*/, '(*$&)')}(&` : `${qualifiedName}(`;
  return [
    `${all.length > 0 ? `${all.join(', ')} := ` : ''}${callee}${args.join(', ')})`,
    ...(mayFail ? [`if ${name}Err != nil {`, `\t${onError}`, '}'] : []),
    ...names.map((each) => `_ = ${each}`),
  ];
}
