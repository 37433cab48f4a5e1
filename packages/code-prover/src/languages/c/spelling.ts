import type { Data } from '../../ir/types.js';
import type { Spelling } from '../compiled/regressions.js';
import type { HostType } from '../compiled/types.js';

function doubleOf(value: number): string {
  if (Number.isNaN(value)) return '__builtin_nan("")';
  const size = Number.isFinite(value) ? String(Math.abs(value)).replace(/^\d+$/, '$&.0') : '__builtin_inf()';
  return value < 0 || Object.is(value, -0) ? `(-${size})` : size;
}

function initializer(value: Data, type: HostType): string {
  if (type.kind === 'array') return `{${(value as Data[]).map((item) => initializer(item, type.element)).join(', ')}}`;
  if (type.kind === 'struct')
    return `{${[...type.fields].map(([name, field]) => `.${name} = ${initializer((value as Map<string, Data>).get(name), field)}`).join(', ')}}`;
  if (typeof value !== 'bigint') return typeof value === 'number' ? doubleOf(value) : String(Number(value));
  return value === -(2n ** 63n) ? `(${value + 1n}L - 1)` : value >= 2n ** 63n ? `${value}UL` : String(value);
}

export const SPELLING: Spelling = {
  literal(value: Data, type: HostType): string {
    if (type.kind !== 'array') return `${type.kind === 'struct' ? `(${type.name})` : ''}${initializer(value, type)}`;
    // C has no empty array, so this points past the end of one.
    return `(const ${type.element.name}[])${(value as Data[]).length > 0 ? initializer(value, type) : '{0} + 1'}`;
  },
  field: (value, name) => `${value}.${name}`,
  forms: {
    ...{
      and: '($1 && $2)',
      or: '($1 || $2)',
      not: '!$1',
      conditional: '($1 ? $2 : $3)',
      wide: '(__int128)$1',
      int: 'isl_wide("$1")',
    },
    ...{ 'int.equal': '($1 == $2)', 'int.less': '($1 < $2)', 'int.atMost': '($1 <= $2)' },
    ...{ 'other.equal': '($1 == $2)', 'other.less': '($1 < $2)', 'other.atMost': '($1 <= $2)' },
    ...{
      'int.add': '($1 + $2)',
      'int.sub': '($1 - $2)',
      'int.mul': '($1 * $2)',
      'int.truncDiv': '($1 / $2)',
      'int.truncRem': '($1 % $2)',
    },
    ...{ 'int.and': '($1 & $2)', 'int.or': '($1 | $2)', 'int.xor': '($1 ^ $2)', 'int.toFloat': '(double)$1' },
    ...{ 'float.add': '($1 + $2)', 'float.sub': '($1 - $2)', 'float.mul': '($1 * $2)', 'float.div': '($1 / $2)' },
  },
};

export const FLAGS = [
  '-std=gnu11',
  '-fgnu89-inline',
  '-fsigned-char',
  '-ffp-contract=off',
  '-fno-sanitize-recover=all',
];
export const STANDARD_HEADERS = ['limits', 'stdbool', 'stddef', 'stdint', 'stdio', 'stdlib'].map(
  (name) => `#include <${name}.h>`,
);

/** The file may have a `main` of its own. */
export function including(file: string, place = 0): string[] {
  return [
    `#define main isl_main${place}`,
    /["\n\r]/.test(file) ? '#error "C cannot include a file of this name"' : `#include "${file}"`,
    '#undef main',
  ];
}
