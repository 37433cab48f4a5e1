const QUOTED = /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')/;

/** Integers in a contract have no width, so a cast that keeps the value is only a pair of brackets. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/@as\(\s*f64\s*,|@floatFromInt\(/g, 'builtin.float('],
  [/@as\(\s*(?:[iu](?:\d+|size)|comptime_int)\s*,|@(?:intFromFloat|intFromBool)\(/g, 'builtin.int('],
  [/@(?:intCast|intFromEnum)\(/g, '('],
  [/@(min|max|abs|sqrt|divTrunc|divFloor|rem|mod)\(/g, 'builtin.$1('],
  [/\bstd\.math\.(isNan|isFinite|isInf)\(/g, 'builtin.$1('],
  [/(?<=[\w)\]])\.\?/g, '.unwrap()'],
  // A member of an enum, without the enum's name.
  [/(?<=[=(,[]\s{0,8})\.(?=[A-Za-z_])/g, '_.'],
];

/** Turns what only Zig would write, and no other host, into what the parser reads. */
export function withoutZigSpellings(text: string): string {
  const respelt = (code: string): string => SPELLINGS.reduce((rest, [from, to]) => rest.replace(from, to), code);
  return text
    .split(QUOTED)
    .map((piece, at) => (at % 2 === 0 ? respelt(piece) : piece))
    .join('');
}
