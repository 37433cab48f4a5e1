import { answers, HIDDEN, tag, valuesOn } from './tables.js';

const input = {
  nan: tag('number', 'NaN'),
  inf: tag('number', 'Infinity'),
  low: tag('number', '-Infinity'),
  max: 2 ** 53 - 1,
  min: 1 - 2 ** 53,
  under: -(2 ** 53),
  nil: null,
  s: '2',
  u: HIDDEN,
};
const value = valuesOn({ input });

answers(
  'arithmetic',
  value,
  `
  max → 9007199254740991
  min → -9007199254740991
  under → unknown: a recorded integer is beyond 2^53, so JSON may have rounded it
  max - 1 + 1 → 9007199254740991
  max + 1 → {"$isl":"bigint","value":"9007199254740992"}
  min - 2 → {"$isl":"bigint","value":"-9007199254740993"}
  max + 0.5 → {"$isl":"decimal","value":"9007199254740991.5"}
  4503599627370496 + 0.25 → {"$isl":"decimal","value":"4503599627370496.25"}
  0.25 + 4503599627370496 → {"$isl":"decimal","value":"4503599627370496.25"}
  999999999.999999 + 0.000002 → 1000000000.000001
  9007199254.74099 + 0.000003 → 9007199254.740993
  0.0000001 + 0.0000002 → 3e-7
  max * 1 → 9007199254740991
  max * 3 → {"$isl":"bigint","value":"27021597764222973"}
  3 * 0.1 → 0.3
  0.1 * 3 → 0.3
  0.1 * 0.1 → 0.01
  0.5 * 4 → 2
  999999999.999999 * 11 → 10999999999.999989
  11 * 999999999.999999 → 10999999999.999989
  6 / 3 → 2
  -6 / 4 → -1.5
  1 / 3 → {"$isl":"decimal","value":"1/3"}
  -1 / 3 → {"$isl":"decimal","value":"-1/3"}
  0.3 / 0.1 → 3
  3 / 0.1 → 30
  1 / 0.1 → 10
  4503599627370497 / 0.5 → {"$isl":"bigint","value":"9007199254740994"}
  0.5 / 2 → 0.25
  1 / 1024 → 0.0009765625
  (1 / 3) / 2 → {"$isl":"decimal","value":"1/6"}
  2 / (1 / 3) → 6
  7 % 4 → 3
  1 % 0.3 → 0.1
  0.3 % 0.1 → 0
  2.1 % 2 → 0.1
  (10 / 3) % 2 → {"$isl":"decimal","value":"4/3"}
  1 % 0 → unknown: it divides by zero
  1e30 → {"$isl":"bigint","value":"1000000000000000000000000000000"}
  -1e30 → {"$isl":"bigint","value":"-1000000000000000000000000000000"}
  1e-30 → 1e-30
  1e20 + 0.5 → {"$isl":"decimal","value":"100000000000000000000.5"}
  0.10000000000000000001 * 10 → {"$isl":"decimal","value":"1.0000000000000000001"}
  to_string(1e-7) → "0.0000001"
  to_string(-120.50) → "-120.5"
  to_string(100) → "100"
  to_string(0) → "0"
  to_string(2 / 3) → "2/3"
  -s → unknown: '-' does not apply to text
  s * 2 → unknown: '*' does not apply to text and a number
  2 - s → unknown: '-' does not apply to a number and text
  s - s → unknown: '-' does not apply to text and text
  s + 1 → unknown: '+' does not apply to text and a number
  1 + s → unknown: '+' does not apply to a number and text
  [1] + 1 → unknown: '+' does not apply to a list and a number
  1 + [1] → unknown: '+' does not apply to a number and a list
  [1] - [1] → unknown: '-' does not apply to a list and a list
  [1] + [2] → [1,2]
  true + true → unknown: '+' does not apply to a Boolean and a Boolean
  nil + 1s → unknown: '+' does not apply to null and a duration
  1s + nil → unknown: '+' does not apply to a duration and null
  u + 1s → unknown: a value that it needs arrived redacted
  1s * u → unknown: a value that it needs arrived redacted
  nil ?? 1 → 1
  0 ?? 1 → 0
  u ?? 1 → unknown: a value that it needs arrived redacted
  1e400 + 0.5 > 1e400 → true
`,
);

answers(
  'comparing numbers',
  value,
  `
  [1 < 2, 2 < 2, 3 < 2] → [true,false,false]
  [1 <= 2, 2 <= 2, 3 <= 2] → [true,true,false]
  [1 > 2, 2 > 2, 3 > 2] → [false,false,true]
  [1 >= 2, 2 >= 2, 3 >= 2] → [false,true,true]
  [1 / 3 < 1 / 3, 1 / 3 <= 1 / 3, 1 / 3 > 0.3, 0.3 > 1 / 3] → [false,true,true,false]
  [between(0, 1, 3), between(1, 1, 3), between(2, 1, 3), between(3, 1, 3), between(4, 1, 3)] → [false,true,true,true,false]
  between(1, s, 3) → unknown: comparing does not apply to a number and text
  between(4, s, 3) → false
  s < 3 → unknown: comparing does not apply to text and a number
  3 < s → unknown: comparing does not apply to a number and text
  nil < 1 → unknown: ordering does not apply to null and a number
  1 < nil → unknown: ordering does not apply to a number and null
  u < 1 → unknown: a value that it needs arrived redacted
  1 < u → unknown: a value that it needs arrived redacted
  true < false → unknown: comparing does not apply to a Boolean and a Boolean
  0.3 < 1 / 3 → true
`,
);

answers(
  'NaN and the infinities',
  value,
  `
  [-inf, -low, inf + 1, 1 - inf, inf + inf, inf + low] → [{"$isl":"number","value":"-Infinity"},{"$isl":"number","value":"Infinity"},{"$isl":"number","value":"Infinity"},{"$isl":"number","value":"-Infinity"},{"$isl":"number","value":"Infinity"},{"$isl":"number","value":"NaN"}]
  [inf * -2, inf * 0, inf / -2, inf / inf, inf % 2] → [{"$isl":"number","value":"-Infinity"},{"$isl":"number","value":"NaN"},{"$isl":"number","value":"-Infinity"},{"$isl":"number","value":"NaN"},{"$isl":"number","value":"NaN"}]
  [5 / inf, 5 % inf, -5 % inf, 0 / inf, inf + 0] → [0,5,-5,0,{"$isl":"number","value":"Infinity"}]
  inf / 0 → unknown: it divides by zero
  inf % 0 → unknown: it divides by zero
  inf + s → unknown: '+' does not apply to a number and text
  s + inf → unknown: '+' does not apply to text and a number
  [inf == inf, inf == low, inf == nan, nan == inf, nan == 1, 1 == nan] → [true,false,false,false,false,false]
  [low < inf, inf < low, inf >= inf, low < 1, 1 < low, nan <= nan] → [true,false,true,true,false,false]
  nan != nan → unknown: both sides are NaN, which equals nothing
  inf < s → unknown: comparing does not apply to a number and text
  s < inf → unknown: comparing does not apply to text and a number
  floor(inf) → unknown: floor does not apply to a number
  sorted([1, nan]) → unknown: its values have no single order
  is_sorted([1, nan]) → false
`,
);

answers(
  'functions of numbers',
  value,
  `
  [abs(-2), abs(0), abs(2), abs(-0.5)] → [2,0,2,0.5]
  abs(s) → unknown: abs does not apply to text
  abs(now()) → unknown: abs does not apply to a timestamp
  [floor(1.5), ceil(1.5), floor(2), ceil(-1.5)] → [1,2,2,-1]
  ceil(s) → unknown: ceil does not apply to text
  [round(2.4), round(-2.4), round(1250, -2), round(0.125, 2), round(0)] → [2,-2,1300,0.13,0]
  round(s) → unknown: round does not apply to text
  round(s, 0.5) → unknown: round does not apply to text and a number
  round(1, 0.5) → unknown: its exponent or number of places is not a whole number of a workable size
  [pow(2, 3), pow(-2, 3), pow(0.5, 2), pow(0.5, -2), pow(0, 0), pow(0, 2), pow(5, 0)] → [8,-8,0.25,4,1,0,1]
  [pow(1, 1000), pow(1, -1000)] → [1,1]
  pow(1, 1001) → unknown: its exponent or number of places is not a whole number of a workable size
  pow(1, -1001) → unknown: its exponent or number of places is not a whole number of a workable size
  pow(4, 0.5) → unknown: its exponent or number of places is not a whole number of a workable size
  pow(2, s) → unknown: its exponent or number of places is not a whole number of a workable size
  pow(s, 2) → unknown: pow does not apply to text and a number
  pow(0, -1) → unknown: it divides by zero
  pow(pow(2, 99), 1000) > 0 → true
  pow(pow(2, 100), 1000) > 0 → unknown: its exponent or number of places is not a whole number of a workable size
  pow(pow(2, -100), 1000) > 0 → unknown: its exponent or number of places is not a whole number of a workable size
  [has_precision(1.25, 2), has_precision(1.25, 1), has_precision(1, 0), has_precision(1.5, 0)] → [true,false,true,false]
  [has_precision(100, -2), has_precision(110, -2), has_precision(1e5, -5), has_precision(1 / 3, 2)] → [true,false,true,false]
  [has_precision(1e-15, 15), has_precision(1e-16, 15), has_precision(1e-23, 23), has_precision(1e-30, 30)] → [true,false,true,true]
  has_precision(1, 0.5) → unknown: its exponent or number of places is not a whole number of a workable size
  has_precision(1, s) → unknown: its exponent or number of places is not a whole number of a workable size
  has_precision(s, 1) → unknown: has_precision does not apply to text and a number
  [sum([]), sum([1, 2]), sum([0.1, 1 / 3]), sum([1 / 3, 1]), sum([1s, 2s])] → [0,3,{"$isl":"decimal","value":"13/30"},{"$isl":"decimal","value":"4/3"},"3s"]
  sum([1, s]) → unknown: '+' does not apply to a number and text
  sum([s, 1]) → unknown: '+' does not apply to a number and text
  sum(s) → unknown: sum does not apply to text
  average([1, 2]) → 1.5
  average([]) → unknown: an empty list has no least, greatest or average value
  average(s) → unknown: average does not apply to text
  [min(2, 1, 3), max(2, 3, 1), min([2, 1]), max([1, 3, 2]), max([7])] → [1,3,1,3,7]
  min([]) → unknown: an empty list has no least, greatest or average value
  min(s) → unknown: min does not apply to text
  max([1], 2) → unknown: comparing does not apply to a number and a list
  max(1, s) → unknown: comparing does not apply to text and a number
  max([u]) → unknown: a value that it needs arrived redacted
`,
);

answers(
  'a tagged value',
  (json) => valuesOn({ input: { x: JSON.parse(json) } })('x'),
  `
  {"$isl":"bigint","value":"-12"} → -12
  {"$isl":"decimal","value":"+1.50"} → 1.5
  {"$isl":"decimal","value":".5"} → 0.5
  {"$isl":"decimal","value":"15E-1"} → 1.5
  {"$isl":"number","value":"1e+10"} → 10000000000
  {"$isl":"number","value":"12"} → 12
  {"$isl":"decimal","value":"NaN"} → unknown: a recorded value has an unknown or malformed $isl tag
  {"$isl":"decimal","value":""} → unknown: a recorded value has an unknown or malformed $isl tag
  {"$isl":"decimal","value":"x1"} → unknown: a recorded value has an unknown or malformed $isl tag
  {"$isl":"decimal","value":"1x"} → unknown: a recorded value has an unknown or malformed $isl tag
  {"$isl":"decimal","value":1} → unknown: a recorded value has an unknown or malformed $isl tag
  {"$isl":"money","value":"1"} → unknown: a recorded value has an unknown or malformed $isl tag
  {"$isl":"date","value":"soon"} → unknown: a timestamp is not in ISO 8601, and other spellings can mean more than one instant
  {"$isl":"opaque","value":"a socket"} → unknown: a value that it needs could not be recorded (a socket)
  {"$isl":"set","value":[1]} → [1]
  {"$isl":"set","value":1} → unknown: a recorded value has an unknown or malformed $isl tag
  {"$isl":"map","value":[[1,2]]} → {"$isl":"map","value":[[1,2]]}
  {"$isl":"object","value":[["$isl",2]]} → {"$isl":"map","value":[["$isl",2]]}
  {"$isl":"map","value":[[1,2],[3]]} → unknown: a recorded value has an unknown or malformed $isl tag
  {"$isl":"map","value":["ab"]} → unknown: a recorded value has an unknown or malformed $isl tag
  {"$isl":"pairs","value":[[1,2]]} → unknown: a recorded value has an unknown or malformed $isl tag
`,
);
