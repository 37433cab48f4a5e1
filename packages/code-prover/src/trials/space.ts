import type { Call, Json } from '@isl-lang/evidence';
import {
  type Constants,
  hasValues,
  inferShape,
  NO_VALUES,
  type Shape,
  type Space,
  type Value,
} from '@isl-lang/input-gen/internal/values';
import type { Unit } from '../ir/program.js';
import type { Dialect } from '../language.js';
import type { Doubt } from '../verify/findings.js';
import type { Callable, Parameter } from './runtime.js';
import { orNoModel, valueOfJson } from './values.js';

export type RecordedCall = Pick<Call, 'behavior' | 'input'>;

const LITERALS =
  /"((?:[^"\\\n]|\\.){1,40})"|'((?:[^'\\\n]|\\.){1,40})'|(?<![\w.])(0x[\da-f_]+|\d[\d_]*(?:\.\d+)?(?:e-?\d{1,2})?)/gi;
const MAX_CONSTANTS = 60;
const MAX_EXAMPLES = 500;

/** The literals of the first texts are kept if there are too many. */
export function constantsIn(texts: readonly string[]): Constants {
  const found = texts.flatMap((text) => [...text.matchAll(LITERALS)]);
  const digits = found.flatMap(([, , , number]) => number?.replaceAll('_', '') ?? []);
  const isWhole = (text: string): boolean => /^(?:0x.+|\d+)$/i.test(text);
  const numbers = digits.filter((text) => !isWhole(text)).map(Number);
  const some = <Item>(items: readonly Item[]): Item[] => [...new Set(items)].slice(0, MAX_CONSTANTS);
  return {
    integers: some([...digits.filter(isWhole), ...numbers.filter(Number.isInteger)].map(BigInt)),
    fractions: some(numbers.filter((number) => Number.isFinite(number) && !Number.isInteger(number))),
    texts: some(
      found.flatMap(
        ([, double, single]) =>
          (double ?? single)?.replace(/\\([nt])/g, (_, letter) => (letter === 'n' ? '\n' : '\t')) ?? [],
      ),
    ),
  };
}

/** The recorder puts several arguments in `args`, and takes a single object for the input itself. */
function argumentsOf({ input }: RecordedCall, parameters: readonly Parameter[]): Json[] {
  const names = parameters.map(({ name }) => name);
  if (Array.isArray(input.args) && !names.includes('args')) return input.args;
  if (!Object.keys(input).every((key) => names.includes(key))) return [input];
  const missing = names.findIndex((name) => !Object.hasOwn(input, name));
  return (missing < 0 ? names : names.slice(0, missing)).map((name) => input[name] as Json);
}

function recordedExamples(
  calls: readonly RecordedCall[],
  unit: Unit,
  { parameters }: Callable,
  dialect: Dialect,
): Value[][] {
  const plain = (name: string): string => name.replaceAll('_', '').toLowerCase();
  const names = [unit.name, unit.qualifiedName].map(plain);
  return calls
    .filter(({ behavior }) => names.includes(plain(behavior)))
    .slice(0, MAX_EXAMPLES)
    .flatMap(
      (call) => orNoModel(() => [argumentsOf(call, parameters).map((json) => valueOfJson(json, dialect))]) ?? [],
    );
}

export interface Sources {
  /** The function, and then any other version of it. */
  versions: readonly { unit: Unit; callable: Callable; fileText: string }[];
  calls: readonly RecordedCall[];
  dialect: Dialect;
}

export const argumentList = (items: readonly Value[]): Value => ({ kind: 'list', items });
export const argumentsIn = (input: Value): readonly Value[] => (input as { items: readonly Value[] }).items;

/** The arguments that the first version takes, by its types or those of another version, or else by the examples. */
export function spaceOf({ versions, calls, dialect }: Sources): Space | Doubt {
  const [{ unit, callable }] = versions as [Sources['versions'][number]];
  const { parameters } = callable;
  const required = parameters.findLastIndex(({ isOptional, isRest }) => !isOptional && !isRest) + 1;
  const examples = [
    ...versions.flatMap((each) => each.callable.examples),
    ...recordedExamples(calls, unit, callable, dialect),
  ].filter(({ length }) => length >= required && (length <= parameters.length || parameters.at(-1)?.isRest));
  const code = versions.map((each) => each.unit.site.text.replace(/""".*?"""|\/\*.*?\*\//gs, ''));
  const words = new Set(code.flatMap((text) => text.split(/[^\p{L}\p{N}_$]+/u)));
  const shapes = parameters.map(({ isRest, initial }, at): Shape => {
    const declared = versions
      .map((each) => each.callable.parameters[at])
      .find((each) => each?.shape && !each.isRest === !isRest)?.shape;
    const seen = examples.flatMap((args) => args.slice(at, isRest ? undefined : at + 1));
    return (
      declared ?? inferShape(initial && 'value' in initial ? [...seen, initial.value] : seen, (key) => words.has(key))
    );
  });
  const lacking = parameters.find((_, at) => at < required && !hasValues(shapes[at] ?? NO_VALUES));
  if (lacking)
    return {
      category: 'missing_data',
      reason: `no input could be drawn, since ${lacking.name} has neither a type of plain data nor an example`,
      suggestion: `give ${lacking.name} such a type, or show a call of ${unit.name} in its ${dialect.numbersAreFloats ? 'comment' : 'docstring'}`,
    };
  const rest = parameters.at(-1)?.isRest ? shapes.pop() : undefined;
  const directives = versions.flatMap((each) =>
    each.unit.comments.filter(({ text }) => /@(?:isl|kern)/.test(text)).map(({ text }) => text),
  );
  return {
    shape: { kind: 'row', container: 'list', items: shapes, required, rest },
    examples: examples.map(argumentList),
    constants: constantsIn([...code, ...directives, ...versions.map(({ fileText }) => fileText)]),
  };
}
