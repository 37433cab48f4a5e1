import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';

const NAMED_BY_PROCESS = /^calls-\d+-\d+\.jsonl$/;

/** The test and the behavior of the first call, which unlike its values and times are the same in every run. */
async function openingOf(file: string): Promise<string> {
  const input = createReadStream(file);
  try {
    for await (const line of createInterface({ input })) {
      const { test, behavior } = JSON.parse(line);
      return JSON.stringify([test, behavior]);
    }
  } catch {
    // Reading the traces reports it.
  } finally {
    input.destroy();
  }
  return '';
}

/** Renames the recorder's files after their content, so that every run of the same tests cites the same places. */
export async function nameTraceFiles(traceDir: string): Promise<void> {
  const names = existsSync(traceDir) ? readdirSync(traceDir) : [];
  const taken = new Set(names);
  for (const name of names.filter((found) => NAMED_BY_PROCESS.test(found)).sort()) {
    const file = path.join(traceDir, name);
    const stem = `calls-${createHash('sha256')
      .update(await openingOf(file))
      .digest('hex')
      .slice(0, 8)}`;
    let wanted = `${stem}.jsonl`;
    for (let copy = 2; taken.has(wanted); copy++) wanted = `${stem}.${copy}.jsonl`;
    taken.add(wanted);
    renameSync(file, path.join(traceDir, wanted));
  }
}
