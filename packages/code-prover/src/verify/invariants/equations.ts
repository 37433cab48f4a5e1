import { magnitude } from '../../symbolic/numbers/ranges.js';

type Row = bigint[];

function gcd(a: bigint, b: bigint): bigint {
  return b === 0n ? magnitude(a) : gcd(b, a % b);
}

function reduced(row: Row): Row {
  const divisor = row.reduce(gcd, 0n) || 1n;
  return row.map((each) => each / divisor);
}

/** Factors that make every row sum to zero: one set for each column that depends on those before it. */
export function equationsOf(rows: readonly Row[], width: number): { column: number; factors: Row }[] {
  const basis: { values: Row; factors: Row; pivot: number }[] = [];
  const equations: { column: number; factors: Row }[] = [];
  for (let column = 0; column < width; column++) {
    let joined = [
      ...rows.map((row) => row[column] as bigint),
      ...Array.from({ length: width }, (_, at) => BigInt(at === column)),
    ];
    for (const { values, factors, pivot } of basis) {
      const [own, other, whole] = [joined[pivot] as bigint, values[pivot] as bigint, [...values, ...factors]];
      joined = reduced(joined.map((each, at) => each * other - (whole[at] as bigint) * own));
    }
    const [values, factors] = [joined.slice(0, rows.length), joined.slice(rows.length)];
    const pivot = values.findIndex((each) => each !== 0n);
    if (pivot < 0) equations.push({ column, factors });
    else basis.push({ values, factors, pivot });
  }
  return equations;
}
