import path from 'node:path';
import type { TestEvent } from 'node:test/reporters';
import { ONLY_MESSAGE } from '../protocol.js';
import { describeThrown, openChannel } from './channel.js';

interface Outcome {
  name: string;
  nesting: number;
  file?: string;
  skip?: string | boolean;
  todo?: string | boolean;
  details: { type?: string; error?: { cause?: unknown; failureType?: string } };
}

const STDERR_LIMIT = 8000;
const { send } = openChannel();
// With a name filter, a file whose tests are all filtered out looks the same as a file without tests.
const isFiltered = /--test-(name|skip)-pattern/.test([...process.execArgv, process.env.NODE_OPTIONS].join(' '));
const titles: string[] = [];
/** Since the current top-level suite started. */
let hasSeenTest = false;
/** An error raised after its test ended is told in a diagnostic, just before its file fails. */
let lateError: string | undefined;
const stderrOf = new Map<string | undefined, string>();

/** Node makes up a test named after the file when the file crashes or reports nothing. */
function reportFile(file: string, { details: { error } }: Outcome): void {
  if (!error) {
    send({ type: 'file', file, hollow: !isFiltered });
    return;
  }
  const crash = stderrOf.get(file)?.match(/^\w*Error\b.*/m)?.[0];
  send({ type: 'test', status: 'failed', file, message: lateError ?? crash ?? describeThrown(error) });
  lateError = undefined;
}

function report(outcome: Outcome): void {
  const { file, nesting, skip, todo, details } = outcome;
  const name = [...titles.slice(0, nesting), outcome.name].join(' > ');
  if (file && nesting === 0 && path.resolve(outcome.name) === file) reportFile(file, outcome);
  else if (todo !== undefined || (skip !== undefined && !details.error))
    send({ type: 'test', status: 'skipped', name, file });
  else if (details.error) {
    if (details.error.failureType === 'subtestsFailed') return;
    send({ type: 'test', status: 'failed', name, file, message: describeThrown(details.error.cause ?? details.error) });
  } else if (details.type !== 'suite') send({ type: 'test', status: 'passed', name, file });
  else if (file && nesting === 0 && !hasSeenTest) send({ type: 'file', file, hollow: !isFiltered });
  hasSeenTest = nesting > 0 && (hasSeenTest || details.type !== 'suite');
}

function handle({ type, data }: TestEvent): void {
  if (type === 'test:start') titles[data.nesting] = data.name;
  else if (type === 'test:pass' || type === 'test:fail') report(data);
  // The root's plan is the last result. With --test-force-exit, the end of the stream never comes.
  else if (type === 'test:plan' && data.nesting === 0 && !data.file) send({ type: 'end' });
  else if (type === 'test:stderr') {
    const file = path.resolve(data.file);
    stderrOf.set(file, `${stderrOf.get(file) ?? ''}${data.message}\n`.slice(-STDERR_LIMIT));
  } else if (type === 'test:diagnostic' && data.message.startsWith("'only' and 'runOnly' require")) {
    send({ type: 'test', status: 'failed', file: data.file, message: ONLY_MESSAGE });
  } else if (type === 'test:diagnostic' && data.message.includes('generated asynchronous activity')) {
    lateError = data.message;
  }
}

export default async function* nodeTestReporter(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  for await (const event of events) handle(event);
  yield '';
}
