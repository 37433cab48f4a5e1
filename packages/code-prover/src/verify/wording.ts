import type { Json } from '@isl-lang/evidence';
import { valueText } from '@isl-lang/evidence/internal/text';
import { encodeValue } from '@isl-lang/evidence/internal/values';
import type { Site } from '../ir/program.js';
import type { Data, Type } from '../ir/types.js';
import type { Dialect } from '../language.js';
import type { Sample } from './goal.js';

const MAX_EXCERPT = 60;
/** A trace holds it as null, which as an argument would not stand for the default. */
const UNDEFINED: Json = { $isl: 'opaque', value: 'undefined' };

function plain(data: Data, type: Type | undefined, dialect: Dialect): unknown {
  const inner = type?.kind === 'optional' ? type.inner : type;
  if (Array.isArray(data))
    return data.map((item) => plain(item, inner?.kind === 'array' ? inner.element : undefined, dialect));
  if (data instanceof Map) {
    const record = inner?.kind === 'record' ? inner : undefined;
    const entries = [...data].map(([name, field]) => [name, plain(field, record?.fields.get(name), dialect)] as const);
    return record?.isTuple ? entries.map(([, field]) => field) : Object.fromEntries(entries);
  }
  return typeof data === 'bigint' && !dialect.numbersAreFloats && Number.isSafeInteger(Number(data))
    ? Number(data)
    : data;
}

export function traceValueOf(data: Data, type: Type, dialect: Dialect): Json {
  return encodeValue(plain(data, type, dialect));
}

/** As a trace would hold it, but that -0 keeps its sign. */
export function jsonOf(data: Data, type: Type, dialect: Dialect): Json {
  return Object.is(data, -0) ? { $isl: 'number', value: '-0' } : traceValueOf(data, type, dialect);
}

export function inputsOf({ goal, data }: Pick<Sample, 'goal' | 'data'>): Record<string, Json> {
  return Object.fromEntries(
    goal.inputs.map(({ name, type }, at) => [
      name,
      data[at] === undefined && goal.contract.dialect.numbersAreFloats
        ? UNDEFINED
        : jsonOf(data[at], type, goal.contract.dialect),
    ]),
  );
}

export function namedText(values: Record<string, Json>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name} = ${valueText(value)}`)
    .join(', ');
}

/** "for n = 3" */
export function forInputs(sample: Sample): string {
  return sample.data.length > 0 ? `for ${namedText(inputsOf(sample))}` : 'when it is called';
}

/** "line 12", with the file if it is another than `from`'s. */
export function lineText(site: Site, from: Site): string {
  return site.file === from.file ? `line ${site.line}` : `${site.file}:${site.line}`;
}

/** "total // people (line 12)" */
export function siteText(site: Site, from: Site): string {
  const [first = ''] = site.text.trim().split(/[\r\n]/);
  return `${[...first].length > MAX_EXCERPT ? `${[...first].slice(0, MAX_EXCERPT).join('')}...` : first} (${lineText(site, from)})`;
}
