// Stands in for `vitest` in the tests of a mutation run. It only collects them, and `expect` is Vitest's own.

export { expect } from 'vitest';

export const collected = [];
const titles = [];

/** `spread` says whether a row that is an array gives several arguments. */
function withTables(define) {
  const table = (spread) => (rows) => (title, body) => {
    for (const [at, row] of rows.entries())
      define(`${title} [${at}]`, () => (spread && Array.isArray(row) ? body(...row) : body(row)));
  };
  return Object.assign(define, { each: table(true), for: table(false) });
}

export const it = withTables((title, run) => collected.push({ name: [...titles, title].join(' > '), run }));

export const describe = withTables((title, body) => {
  titles.push(title);
  body();
  titles.pop();
});
