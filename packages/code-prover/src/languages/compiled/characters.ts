const ESCAPES = new Map(Object.entries({ a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, '"': 34, "'": 39, '\\': 92 }));

/** Of what stands between the quotes of a character in C or Go. */
export function codeOf(written: string): bigint | undefined {
  const [, plain, hex, octal, letter = ''] =
    /^(?:([^\\])|\\[xuU]([\da-fA-F]+)|\\([0-7]{1,3})|\\(.))$/u.exec(written) ?? [];
  if (hex ?? octal) return BigInt(hex ? `0x${hex}` : `0o${octal}`);
  const code = plain?.codePointAt(0) ?? ESCAPES.get(letter);
  return code === undefined ? undefined : BigInt(code);
}
