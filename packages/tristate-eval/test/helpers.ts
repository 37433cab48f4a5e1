import { checkCalls } from '../src/index.js';

export const TIMES = { startedAt: '2026-03-01T10:00:00.000Z', endedAt: '2026-03-01T10:00:00.050Z' };

export const call = (parts = {}) => ({ v: 1, behavior: 'Do', input: {}, result: {}, ...TIMES, ...parts });

export const written = (spec, calls, options) =>
  checkCalls(spec, calls, options).clauses.filter(({ derived }) => !derived);

export const derived = (spec, calls) =>
  Object.fromEntries(
    checkCalls(spec, calls)
      .clauses.filter((clause) => clause.derived)
      .map(({ expression, status }) => [expression, status]),
  );

export function specFor(clause, { declarations = '', input, result, block = 'post success' } = {}) {
  return `${declarations}
behavior Do {
  ${input === undefined ? '' : `input { ${input} }`}
  ${result === undefined ? '' : `output { success: ${result} }`}
  ${block} {
    ${clause}
  }
}`;
}

/** The result of one clause, from its text. An informal clause is a mistake in the test. */
export function judge(clause, calls, shape, options) {
  const result = written(specFor(clause, shape), [calls].flat().map(call), options).at(-1);
  if (result.reason.includes('informal')) throw new Error(`${clause}: ${result.reason}`);
  return result;
}

const SIGNS = { T: 'proven', F: 'violated', U: 'not_proven' };

/** Reads lines such as `T 1 < 2` into [clause, status]. */
export const table = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .map((line) => [line.slice(2), SIGNS[line[0]]]);
