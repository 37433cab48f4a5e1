import * as fc from 'fast-check';
import { weighted } from '../scalars.js';
import { inFormat, matching } from './formats.js';
import type { Hints } from './hints.js';
import type { Limits, Range } from './limits.js';
import { edgesOf, wholeNumbers } from './numbers.js';

const MAX_LENGTH = 100_000;
const MAX_UNASKED_LENGTH = 300;
const AWKWARD = [
  '',
  ' ',
  ' a ',
  '0',
  '-1',
  'null',
  '__proto__',
  'constructor',
  "O'Neil",
  'é',
  '日本',
  'a\nb',
  '$&',
  'a,"b"',
];
const MIXED = 'aZ3!kQ8xB5mW';
const RARE = 'ƷǮȹɸʬǂ';
const MIN_TELLING_LENGTH = 8;
/** A shorter secret would hide every number or word that it happens to spell. */
const MIN_HIDDEN_LENGTH = 4;

function lengths(range: Range, { constants }: Hints, isLoose: boolean): fc.Arbitrary<number> {
  const marks = [...edgesOf(range), ...constants.integers.map(Number)].filter((mark) => mark < MAX_LENGTH);
  const far = Math.max(40, ...marks.filter((mark) => mark <= MAX_UNASKED_LENGTH || edgesOf(range).includes(mark))) + 1;
  const { min = 0, max = far } = isLoose ? {} : range;
  return wholeNumbers(Math.min(Math.max(min, 0), MAX_LENGTH), Math.min(max, MAX_LENGTH), marks);
}

function madeOf(alphabet: string, minLength: number): fc.Arbitrary<string> {
  return fc.string({ unit: fc.constantFrom(...alphabet), minLength, maxLength: MIN_TELLING_LENGTH });
}

/** Texts that no log line holds by chance, which would pass for a leak. For the same reason they do not shrink. */
function telling(length: fc.Arbitrary<number>): fc.Arbitrary<string> {
  const stems = [RARE, MIXED].map((alphabet) => fc.noShrink(fc.noBias(madeOf(alphabet, MIN_TELLING_LENGTH))));
  return fc
    .tuple(length, ...stems)
    .map(([count, rare, mixed]) => ''.padEnd(count, count < MIN_TELLING_LENGTH ? rare : `qZ7!${mixed}`));
}

/** `name` is the field's plain name. With `isLoose`, the limits are only places to look near. */
export function texts(name: string, limits: Limits, hints: Hints, isLoose: boolean): fc.Arbitrary<string> {
  const length = lengths(limits.length, hints, isLoose);
  const shaped = (patterns: RegExp[] = [], formats: string[] = []): fc.Arbitrary<string>[] => [
    ...formats.flatMap(inFormat),
    ...patterns.flatMap(matching),
  ];
  const oneOf = (options: fc.Arbitrary<string>[]): fc.Arbitrary<string> | string[] =>
    options.length > 0 ? fc.oneof(...options) : [];
  const declared = shaped(limits.patterns, limits.formats);
  const tested = shaped(hints.patterns.get(name), [
    ...(hints.formats.get(name) ?? []),
    ...(name.endsWith('email') ? ['email'] : []),
  ]);
  const written = hints.constants.texts;
  const isGuarded = hints.guarded.has(name);
  const isSecret = isGuarded || hints.isHidden(name);
  const stem = fc.oneof(madeOf('abcdefgh', 1), madeOf(MIXED, 1), madeOf('0123456789', 1), fc.string({ minLength: 1 }));
  const plain = isGuarded
    ? telling(length)
    : fc
        .tuple(length, stem)
        .map(([count, text]) => ''.padEnd(count, isSecret && count < MIN_HIDDEN_LENGTH ? RARE : text));
  const around = (text: string): fc.Arbitrary<string> =>
    fc
      .tuple(
        plain.map((rest) => rest || RARE),
        fc.nat(2),
      )
      .map(([rest, at]) => [text + rest, rest + text, rest + text + rest][at] as string);
  return weighted(
    [isLoose ? 2 : 30, oneOf(declared)],
    [5, plain],
    [6, oneOf(tested)],
    [isSecret ? 0 : 3, written],
    [isSecret ? 0 : 2, AWKWARD],
    [2, oneOf((isGuarded ? written.filter(({ length }) => length === 1) : written).map(around))],
    // One character too few or too many.
    [
      isLoose ? 3 : 0,
      oneOf(declared.flatMap((text) => [text.map((whole) => whole.slice(0, -1)), text.map((whole) => `${whole} `)])),
    ],
  );
}
