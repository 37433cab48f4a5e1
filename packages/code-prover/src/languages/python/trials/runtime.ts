import type { Entry, Value } from '@isl-lang/input-gen/internal/values';
import type { Site, Unit } from '../../../ir/program.js';
import type { Data, Type } from '../../../ir/types.js';
import { asciiJson } from '../../../replay/wire.js';
import { callsShownIn } from '../../../trials/examples.js';
import type { Ask, Callable, Runtime } from '../../../trials/runtime.js';
import { ENVIRONMENT, PYTHON } from '../run/interpreter.js';
import { loadingOf } from '../run/loading.js';
import { drawnText } from '../run/source-text.js';
import { innerOf, traitsOf } from '../values/types.js';
import { DRIVER } from './driver.js';
import { writeTests } from './write-tests.js';

const targetOf = ({ qualifiedName }: Unit): object => ({ path: qualifiedName.split('.') });

/** The statements after each `>>>`. */
function sessionIn(docstring: string): string[] {
  return [...docstring.matchAll(/^[ \t#]*>>> ?(.*(?:\r?\n[ \t#]*\.\.\.(?: .*)?$)*)/gm)].map(([, source = '']) =>
    source.replace(/\r?\n[ \t#]*\.\.\. ?/g, '\n').trim(),
  );
}

async function describe(unit: Unit, comments: readonly Site[], ask: Ask): Promise<Callable | string> {
  const texts = comments.map(({ text }) => text).filter((text) => !/^#\s*@(?:isl|kern)/.test(text));
  const sessions = texts.filter((text) => text.includes(`${unit.name}(`)).map(sessionIn);
  const request = { target: targetOf(unit), shown: callsShownIn(texts, unit.name) };
  let reply = await ask<Callable & { kind: 'described' }>({ ...request, sessions });
  // A docstring may set up something slow, or something that a trial must not do.
  if (reply.kind !== 'described') reply = await ask<Callable & { kind: 'described' }>({ ...request, sessions: [] });
  return reply.kind === 'described'
    ? reply
    : reply.kind === 'failed'
      ? reply.reason
      : 'its annotations could not be read';
}

function realValueOf(data: Data, declared: Type): Value {
  if (data === null || data === undefined) return null;
  const type = innerOf(declared);
  const { class: tag, container } = traitsOf(type);
  const member = tag?.members?.find(({ model }) => model === data);
  if (tag && member) return { kind: 'atom', type: tag.name, text: member.name, member: member.model };
  if (type.kind === 'array')
    return {
      kind: container === 'tuple' ? 'tuple' : 'list',
      items: (data as Data[]).map((item) => realValueOf(item, type.element)),
    };
  if (type.kind !== 'record' || !(data instanceof Map)) return data as Value;
  const entries = [...type.fields]
    .filter(([name]) => container !== 'dict' || data.get(name) !== undefined)
    .map(([name, field]): Entry => [name, realValueOf(data.get(name), field)]);
  if (tag) return { kind: 'instance', name: tag.name, entries };
  return type.isTuple ? { kind: 'tuple', items: entries.map(([, item]) => item) } : { kind: 'map', entries };
}

export const runtime: Runtime = {
  prepare: async ({ location }, _, cwd) => {
    const job = { location, ...loadingOf(location) };
    return ({ isPatient, hashSeed }) => ({
      ...{ program: PYTHON, args: ['-c', DRIVER, asciiJson({ ...job, isPatient })], cwd },
      env: { ...ENVIRONMENT, PYTHONHASHSEED: `${hashSeed}` },
    });
  },
  targetOf,
  describe,
  realValueOf,
  textOf: drawnText,
  writeTests,
};
