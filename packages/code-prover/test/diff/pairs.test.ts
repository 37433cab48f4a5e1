import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { detailsOf } from '@isl-lang/evidence/internal/text';
import { describe, expect, it } from 'vitest';
import { canReplay } from '../compiled/support.js';
import { diffTexts, verdictOf } from './support.js';

const FOLDER = path.join(import.meta.dirname, 'pairs');

// A case is `== TITLE | NAME: VERDICT WORDS`, the old file, `--`, and the new file. Text before the first is in all files.
describe.each(readdirSync(FOLDER))('%s', (file) => {
  const name = path.basename(file, '.txt');
  const [header, ...cases] = readFileSync(path.join(FOLDER, file), 'utf8').split(/^== /m);
  const parsed = cases.map((text) => /^(.*) \| (\S+): (\w+) ?(.*)\n([\s\S]*?)^--\n([\s\S]*)$/m.exec(text).slice(1));

  it.skipIf(!canReplay(name)).each(parsed)('%s: %s is %s', async (_, behavior, verdict, words, old, next) => {
    const { of, errors } = await diffTexts(name, header + old, header + next);
    expect(errors).toEqual([]);
    const clause = of(behavior === 'outside' ? `new/${name}` : behavior);
    const said = [clause.reason, ...detailsOf(clause)].join('; ');
    expect(verdictOf(clause), said).toBe(verdict);
    expect(said).toContain(words);
    expect(clause.counterexample?.confirmed).toBe(verdict === 'refuted' ? true : undefined);
  });

  // Only a run shows that two errors are alike, or that a function outside the subset differs.
  it.skipIf(!/\.(py|ts)$/.test(name)).each(parsed)(
    '%s: %s is %s or open, if nothing may run',
    async (_, behavior, verdict, words, old, next) => {
      const texts = { [`old/${name}`]: header + old, [`new/${name}`]: header + next };
      const { of, errors } = await diffTexts(name, {}, {}, { texts, execute: false });
      expect(errors).toEqual([]);
      const clause = of(behavior === 'outside' || words === 'does not load' ? `new/${name}` : behavior);
      expect([verdict, 'open'], clause.reason).toContain(verdictOf(clause));
      expect(clause.counterexample?.confirmed).not.toBe(true);
    },
  );
});
