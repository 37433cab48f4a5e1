// The process in which the user's code runs. Its one argument is the folder that holds the job.
import { appendFileSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Call, createError } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import { parseSpec, type Spec } from '@isl-lang/isl-parser';
import type { Fields } from '../draw/draft.js';
import { AdapterError } from '../search/adapter.js';
import { exportsOf, functionsIn } from '../search/modules.js';
import { search } from '../search/search.js';
import type { Activity } from '../search/session.js';
import { loadFailure } from './load-failure.js';
import { type Answer, FILES, type Job } from './protocol.js';

// The user's code must not take the folder for an argument of its own.
const [folder = ''] = process.argv.splice(2);
const job: Job = JSON.parse(readFileSync(path.join(folder, FILES.job), 'utf8'));
const [cwd, exit] = [process.cwd(), process.exit.bind(process)];
const progress = openSync(path.join(folder, FILES.progress), 'w');
let count = 0;
let latest: Activity = 'the start';

/** Overwrites in place, which is quick. Only the first line counts. */
function onActivity(activity?: Activity): void {
  latest = activity ?? latest;
  writeSync(progress, `${JSON.stringify({ count: count++, activity: latest, hasReturned: !activity })}\n`, 0);
}

function answer(content: Answer): never {
  writeFileSync(path.join(folder, FILES.answer), JSON.stringify(content));
  return exit(0);
}

async function load(location: string): Promise<Fields> {
  onActivity(`loading ${path.relative(cwd, location)}`);
  try {
    return await import(pathToFileURL(location).href);
  } catch (thrown) {
    throw loadFailure(location, thrown, cwd);
  }
}

function specOf(sources: Job['specs'][number]): Spec | never[] {
  const read = (file: string): string | undefined => sources.find((source) => source.file === file)?.text;
  const [{ file, text } = { file: '', text: '' }] = sources;
  return parseSpec(text, { file, read, functions: job.functions.names }).spec ?? [];
}

process.on('uncaughtException', (thrown) => answer({ uncaught: messageOf(thrown) }));
// Otherwise Node would end in silence on a promise that never settles.
setInterval(() => undefined, 2 ** 30);

try {
  const { traceFile, seed, runs, examples } = job;
  const functions = job.functions.module === undefined ? {} : functionsIn(await load(job.functions.module));
  const onCall = (call: Call): void => {
    if (traceFile) appendFileSync(traceFile, `${JSON.stringify(call)}\n`, { mode: 0o600 });
  };
  const modules: Fields[] = [];
  for (const location of job.modules) modules.push(await load(location));
  const exported = exportsOf(modules);
  const found = await search(job.specs.flatMap(specOf), exported, {
    seed,
    runs,
    examples,
    functions,
    onCall,
    onActivity,
  });
  // A rejection that the code left unhandled is reported only once the event loop turns.
  await new Promise((resolve) => setImmediate(resolve));
  answer({ search: found });
} catch (thrown) {
  const isUsers = thrown instanceof AdapterError;
  const suggestion = isUsers ? thrown.suggestion : 'this is a bug in isl; please report it';
  answer({ error: createError(isUsers ? 'config_error' : 'internal_error', messageOf(thrown), { suggestion }) });
}
