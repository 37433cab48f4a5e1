import type { Rule } from '../rules.js';
import type { Site } from '../source.js';
import { Literal } from './literal.js';
import type { Trail } from './trail.js';
import { Constant, certain, Mock, madeFrom, type Primitive, Subject, Value } from './values.js';

export interface Operand {
  value: Value;
  /** Its source, without spaces. */
  text?: string;
}

/** The reason for an outcome that no code can change. */
type Known = { holds: boolean; rule: Rule } | 'repeats a call' | undefined;

const REFLEXIVE =
  /^(?:tobe|to(?:strict)?equal|tomatchobject|tobecloseto|eql?|is|same|(?:deep|strict|list|dict|set|tuple|sequence|count|almost|multiline)*equals?|===?)$/;
const ORDERS: readonly [RegExp, (a: number, b: number) => boolean][] = [
  [/^(?:tobegreaterthanorequal|greaterequal|least|gte|>=)$/, (a, b) => a >= b],
  [/^(?:tobelessthanorequal|lessequal|most|lte|<=)$/, (a, b) => a <= b],
  [/^(?:tobegreaterthan|greater(?:than)?|above|gt|>)$/, (a, b) => a > b],
  [/^(?:tobelessthan|less(?:than)?|below|lt|<)$/, (a, b) => a < b],
];
const ON_ONE: readonly [RegExp, (value: Primitive) => boolean][] = [
  [/^(?:tobedefined|defined)$/, (value) => value !== undefined],
  [/^(?:tobeundefined|undefined)$/, (value) => value === undefined],
  [/^(?:tobenull|null|none)$/, (value) => value === null],
  [/^exists?$/, (value) => value !== null && value !== undefined],
];

const constantly = (holds: boolean): Known => ({ holds, rule: 'constant-assertion' });

function equality(a: Operand, b: Operand): Known {
  if ([a, b].some(({ value }) => value.flaw === 'always-equal' && value.truth === undefined))
    return { holds: true, rule: 'always-equal' };
  if (a.value.spelling && b.value.spelling) return constantly(a.value.spelling === b.value.spelling);
  const isOneValue = a.value === b.value && (a.value.constructor === Value || a.value instanceof Subject);
  if (isOneValue || (a.text !== undefined && a.text === b.text && !a.text.includes('(')))
    return { holds: true, rule: 'self-comparison' };
  if (a.text !== undefined && a.text === b.text) return 'repeats a call';
  const [wanted, other] = b.value instanceof Constant ? [b.value, a.value] : [a.value, b.value];
  const isSettled =
    wanted instanceof Constant &&
    typeof wanted.value === 'boolean' &&
    other.constructor === Value &&
    other.truth !== undefined;
  return isSettled ? { holds: other.truth === wanted.truth, rule: other.flaw ?? 'constant-assertion' } : undefined;
}

/** `matcher` is in lower case, without `assert` and without a negation. */
function outcomeOf(matcher: string, [a, b]: readonly Operand[]): Known {
  if (!a) return undefined;
  const { value } = a;
  if (b && REFLEXIVE.test(matcher)) return equality(a, b);
  const wantsTruth = /^(?:|ok|true|tobetruthy|truthy)$/.test(matcher);
  if (wantsTruth || /^(?:false|tobefalsy|falsy)$/.test(matcher))
    return value.truth === undefined
      ? undefined
      : { holds: value.truth === wantsTruth, rule: value.flaw ?? 'constant-assertion' };
  const [, order] = ORDERS.find(([pattern]) => pattern.test(matcher)) ?? [];
  if (order && b && value instanceof Constant && b.value instanceof Constant)
    return constantly(order(value.value as number, b.value.value as number));
  if (order && b && a.text !== undefined && a.text === b.text && !a.text.includes('('))
    return { holds: order(0, 0), rule: 'self-comparison' };
  const isLength = /\.(?:length|size)$|^len\([^()]*\)$/.test(a.text ?? '');
  if (
    order &&
    isLength &&
    b?.value instanceof Constant &&
    order(0, b.value.value as number) &&
    order(Number.POSITIVE_INFINITY, b.value.value as number)
  )
    return constantly(true);
  const isAnyClass =
    b?.text === 'object' || (value instanceof Subject && value.truth && /^(?:Error|Exception)$/.test(b?.text ?? ''));
  if (/^(?:tobe)?instance(?:of)?$/.test(matcher) && isAnyClass)
    return { holds: true, rule: value.flaw ?? 'constant-assertion' };
  const [, test] = ON_ONE.find(([pattern]) => pattern.test(matcher)) ?? [];
  if (test && (value instanceof Constant || (value instanceof Literal && value.isFresh)))
    return constantly(test(value instanceof Constant ? value.value : true));
  return test && (value.truth || value.isPresent)
    ? { holds: test(true), rule: value.flaw ?? 'constant-assertion' }
    : undefined;
}

/** A mock, if the values are about nothing else. */
function mockAmong(values: readonly Value[]): Mock | undefined {
  const mocks = values.filter((value) => value instanceof Mock);
  const isAlone = values.every((value) =>
    value instanceof Mock
      ? !value.passesThrough
      : value.spelling !== undefined || (value instanceof Literal && value.derived().constructor === Value),
  );
  return isAlone ? (mocks.find(({ role }) => role === 'mock') ?? mocks[0]) : undefined;
}

/** Notes one assertion, such as `toBe`, `assertNotEqual` or the empty name of a plain `assert`. */
export function assertThat(
  trail: Trail,
  site: Site,
  name: string,
  operands: readonly Operand[],
  isNegated = false,
  raises?: string,
): void {
  const plain = name
    .toLowerCase()
    .replace(/^assert_?/, '')
    .replace(/^is(?!not$|$)/, '');
  const matcher = plain.replace(/^not|(?<=^is)not$/, '');
  const known = outcomeOf(matcher, operands);
  const mock = mockAmong(operands.map(({ value }) => value));
  if (known === 'repeats a call')
    trail.doubt(site, 'compares two equal calls, and so fails only if they differ from run to run');
  else if (known && known.holds !== (isNegated !== (matcher !== plain))) trail.flaw(known.rule, trail.inTest(site));
  else if (mock?.role === 'result') trail.flaw('mock-only', trail.inTest(site));
  else trail.check(site, raises, mock !== undefined);
}

/** The value of a comparison. */
export function compared(operator: string, a: Operand, b: Operand): Value {
  const isNegated = /^(?:!==?|is not)$/.test(operator);
  const known = outcomeOf(isNegated ? (operator === 'is not' ? 'is' : '==') : operator, [a, b]);
  const isIdentity = operator.startsWith('is') && typeof known === 'object' && known.rule === 'always-equal';
  if (typeof known === 'object' && !isIdentity) return certain(known.holds !== isNegated, known.rule);
  return mockAmong([a.value, b.value]) ?? Object.assign(new Value(), { isPresent: true });
}

export function negated({ truth, flaw }: Value): Value {
  return truth === undefined ? new Value() : certain(!truth, flaw);
}

/** `a || b` or `a && b`. */
export function joined(
  isOr: boolean,
  { value: a, text: left = '' }: Operand,
  { value: b, text: right = '' }: Operand,
): Value {
  const affirmed = (text: string): string => text.replace(/^(?:!|not)|(?<=is)not/, '').replace('!=', '==');
  if (isOr && left !== right && affirmed(left) === affirmed(right) && !left.includes('('))
    return certain(true, 'constant-assertion');
  if (a.truth !== undefined) return a.truth === isOr ? a : b;
  return b instanceof Constant && b.truth === isOr ? certain(isOr, 'constant-assertion') : madeFrom([a, b]);
}

const ARITHMETIC: Record<string, (a: number, b: number) => Primitive> = {
  ...{ '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b, '/': (a, b) => a / b },
};

export function calculated(operator: string, a: Value, b: Value): Value {
  const calculate = ARITHMETIC[operator];
  const areAlike =
    a instanceof Constant &&
    b instanceof Constant &&
    typeof a.value === typeof b.value &&
    (typeof a.value === 'number' || (typeof a.value === 'string' && operator === '+'));
  return calculate && areAlike ? new Constant(calculate(a.value as number, b.value as number)) : madeFrom([a, b]);
}
