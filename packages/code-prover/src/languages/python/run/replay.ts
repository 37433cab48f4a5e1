import type { Procedure } from '../../../ir/program.js';
import type { Data, Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import type { Invocation, Outcome, SourceFile } from '../../../language.js';
import { runBatch } from '../../../replay/batch.js';
import { inScratchFolder } from '../../../replay/scratch.js';
import { asciiJson } from '../../../replay/wire.js';
import { innerOf } from '../values/types.js';
import { DRIVER } from './driver.js';
import { ENVIRONMENT, PYTHON } from './interpreter.js';
import { loadingOf } from './loading.js';
import { callText, valueText } from './source-text.js';

function signatureOf({ unit }: Invocation): Procedure | undefined {
  try {
    return unit.lower();
  } catch (thrown) {
    if (thrown instanceof Unsupported) return undefined;
    throw thrown;
  }
}

/** The model has an int for a bool that meets ints, and a float for an int that meets floats. */
function asModelled(value: Data, declared: Type | undefined): Data {
  const type = declared && innerOf(declared);
  if (typeof value === 'boolean' && (type?.kind === 'int' || type?.kind === 'float'))
    return asModelled(BigInt(value), type);
  if (typeof value === 'bigint' && type?.kind === 'float') return Number(value);
  if (Array.isArray(value) && type?.kind === 'array') return value.map((item: Data) => asModelled(item, type.element));
  if (!(value instanceof Map) || type?.kind !== 'record') return value;
  return new Map([...value].map(([name, field]) => [name, asModelled(field, type.fields.get(name))]));
}

async function replayAll(source: SourceFile, calls: readonly Invocation[], timeout: number): Promise<Outcome[]> {
  const locations = [source.location];
  const moduleText = (location: string): string =>
    `modules[${locations.includes(location) ? locations.indexOf(location) : locations.push(location) - 1}]`;
  const signatures = calls.map(signatureOf);
  const texts = calls.map(({ unit, args }, at) => {
    const values = args.map((arg, place) => valueText(arg, signatures[at]?.parameters[place]?.type, moduleText));
    return callText(unit, values, moduleText);
  });
  const modules = locations.map((location) => ({ location, ...loadingOf(location) }));
  const outcomes = await inScratchFolder((cwd) => {
    const input = (first: number, mark: string): string => asciiJson({ mark, modules, calls: texts.slice(first) });
    return runBatch(
      {
        command: (first, mark) => ({
          program: PYTHON,
          args: ['-c', DRIVER],
          cwd,
          env: ENVIRONMENT,
          input: input(first, mark),
        }),
      },
      calls,
      timeout,
    );
  });
  return outcomes.map((outcome, at) =>
    outcome.kind === 'returned' ? { ...outcome, value: asModelled(outcome.value, signatures[at]?.result) } : outcome,
  );
}

export async function replay(source: SourceFile, calls: readonly Invocation[], timeout: number): Promise<Outcome[]> {
  try {
    return await replayAll(source, calls, timeout);
  } catch (thrown) {
    return calls.map(() => ({ kind: 'failed', reason: `the call could not be set up: ${(thrown as Error).message}` }));
  }
}
