import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '@isl-lang/evidence/internal';
import type { Unit } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { expressionsIn } from '../../../ir/walk.js';
import type { Invocation, Outcome, SourceFile } from '../../../language.js';
import { type Driver, runBatch, wireArguments } from '../../../replay/batch.js';
import { inScratchFolder } from '../../../replay/scratch.js';
import { asciiJson } from '../../../replay/wire.js';
import { Script } from '../source/script.js';
import { ScriptUnit } from '../unit.js';
import { bundle } from './bundle.js';
import { DRIVER } from './driver.js';
import { instrument } from './instrument.js';

/** The driver ends a late call itself. The process is ended only if that fails. */
const GRACE_MS = 2000;

/** A replay is no call of the user's tests, and must not be recorded or measured as one. */
export const ENVIRONMENT = { ISL_TRACE_DIR: undefined, NODE_OPTIONS: undefined, NODE_V8_COVERAGE: undefined };

/** The functions, and all that they call, as far as they are in the subset. */
function withCallees(units: readonly Unit[]): ScriptUnit[] {
  const found = new Set(units);
  for (const unit of found) {
    try {
      for (const expr of expressionsIn(unit.lower().body)) if (expr.kind === 'call') found.add(expr.callee);
    } catch (thrown) {
      if (!(thrown instanceof Unsupported)) throw thrown;
    }
  }
  return [...found].filter((unit) => unit instanceof ScriptUnit);
}

function instrumenter(called: readonly ScriptUnit[], isWatched: boolean): (source: SourceFile) => string {
  const involved = withCallees(called);
  return (source) => {
    const isHere = ({ script }: ScriptUnit): boolean => script.source.location === source.location;
    const own = involved.filter(isHere);
    const probes = isWatched ? own.flatMap((unit) => unit.probes) : [];
    return instrument(own[0]?.script ?? new Script(source), probes, called.filter(isHere));
  };
}

/** Unless `isWatched`, a read past the end of an array goes by as it does in production. */
export async function replay(
  source: SourceFile,
  calls: readonly Invocation[],
  timeout: number,
  isWatched = true,
): Promise<Outcome[]> {
  if (calls.length === 0) return [];
  try {
    return await inScratchFolder(async (folder) => {
      const [compiled, driver] = [path.join(folder, 'code.mjs'), path.join(folder, 'driver.mjs')];
      await bundle(
        source.location,
        compiled,
        instrumenter([...new Set(calls.map(({ unit }) => unit as ScriptUnit))], isWatched),
      );
      await writeFile(driver, DRIVER);
      const requests = calls.map((call) => {
        const { node } = (call.unit as ScriptUnit).declared;
        const hasRest = node.params.at(-1)?.type === 'RestElement' && Array.isArray(call.args.at(-1));
        return { id: node.start, args: wireArguments(call), hasRest };
      });
      const limit = Math.min(Math.max(1, Math.ceil(timeout)), 2 ** 31 - 1);
      const command: Driver['command'] = (first, mark) => ({
        program: process.execPath,
        args: [driver],
        cwd: folder,
        env: ENVIRONMENT,
        input: asciiJson({ mark, bundle: pathToFileURL(compiled).href, calls: requests.slice(first), limit }),
      });
      return runBatch({ command }, calls, timeout + GRACE_MS);
    });
  } catch (thrown) {
    const reason = `its file does not compile: ${messageOf(thrown).split('\n').slice(0, 2).join(' ')}`;
    return calls.map(() => ({ kind: 'failed', reason }));
  }
}
