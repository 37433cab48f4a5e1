import { Worker } from 'node:worker_threads';
import { type Channel, type Listener, MAX_REPLY_LENGTH } from './channel.js';
import { excerpt, Fault } from './faults.js';

function faultOf(thrown: unknown): Fault {
  const { message = 'an exception', code } = Object(thrown) as NodeJS.ErrnoException;
  const [firstLine = ''] = String(message).split('\n');
  return code === 'MODULE_NOT_FOUND'
    ? new Fault('broken', `the built-in Z3 could not be loaded: ${excerpt(firstLine)}`)
    : new Fault('crash', `the built-in Z3 crashed: ${excerpt(firstLine)}`);
}

/** Z3 as WebAssembly, in a thread, since only a thread can be stopped in the middle of a search. */
export function openBuiltIn(listener: Listener): Channel {
  // The flags of the main script, such as loaders, are not for this one.
  const options = { execArgv: [], env: {}, resourceLimits: { stackSizeMb: 16 } };
  const worker = new Worker(new URL('./z3-worker.cjs', import.meta.url), options);
  worker.on('message', (text: string) => {
    if (text.length <= MAX_REPLY_LENGTH) listener.reply(text);
    else listener.end(new Fault('oversized', 'the built-in Z3 printed more than 32 MiB'));
  });
  worker.on('error', (thrown: unknown) => listener.end(faultOf(thrown)));
  worker.on('exit', (code: number) => listener.end(new Fault('crash', `the built-in Z3 ended with code ${code}`)));
  worker.unref();
  return {
    send: (commands: string): void => worker.postMessage(commands),
    async stop(): Promise<void> {
      await worker.terminate();
    },
  };
}
