import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { canReplay } from './compiled/support.js';
import { proveText } from './support.js';

const FOLDER = path.join(import.meta.dirname, 'contracts');
const STATUSES = { proved: 'proven', refuted: 'violated', open: 'not_proven' };

// Above each function stands `expect NAME: proved|refuted|open`, and perhaps words that its clauses must say.
describe.each(readdirSync(FOLDER))('%s', (file) => {
  const text = readFileSync(path.join(FOLDER, file), 'utf8');
  const isReplayed = canReplay(path.basename(file, '.txt'));
  let proved = { clauses: [], errors: [], statuses: {} };
  beforeAll(async () => {
    proved = await proveText(path.basename(file, '.txt'), text.replace(/ expect .*/g, ''));
    expect(proved.errors).toEqual([]);
  }, 600_000);

  it.each([...text.matchAll(/expect (\w+): (\w+) ?(.*)/g)].map((match) => match.slice(1)))(
    '%s is %s %s',
    (name, status, words) => {
      const clauses = proved.clauses.filter(({ behavior }) => behavior === name);
      const said = clauses.map(({ reason, suggestion }) => `${reason}; ${suggestion}`).join('\n');
      expect(proved.statuses[name], said).toBe(STATUSES[status]);
      expect(said).toContain(words);
      for (const clause of clauses.filter(({ status }) => status === 'violated'))
        expect(clause.counterexample.confirmed).toBe(isReplayed);
    },
  );
});
