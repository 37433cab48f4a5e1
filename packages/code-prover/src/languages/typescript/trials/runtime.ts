import { mkdtemp, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Shape, Value } from '@isl-lang/input-gen/internal/values';
import type { Site, Unit } from '../../../ir/program.js';
import { ifSupported } from '../../../ir/unsupported.js';
import type { SourceFile } from '../../../language.js';
import type { Command } from '../../../replay/child.js';
import { callsShownIn } from '../../../trials/examples.js';
import type { Callable, Conditions, Parameter, Runtime } from '../../../trials/runtime.js';
import { orNoModel, plainValueOf } from '../../../trials/values.js';
import { drawnText } from '../regressions/values.js';
import { bundle } from '../replay/bundle.js';
import { instrument } from '../replay/instrument.js';
import { ENVIRONMENT } from '../replay/replay.js';
import { Script } from '../source/script.js';
import { keyOf, type Node } from '../source/syntax.js';
import { Annotations } from '../types/declared.js';
import type { ScriptUnit } from '../unit.js';
import { DRIVER } from './driver.js';
import { literalArguments, literalValue } from './literals.js';
import { memberOf } from './members.js';
import { instanceShape, shapeFrom } from './shapes.js';
import { writeTests } from './write-tests.js';

/** The code may read files, and nothing else that Node's permissions cover. An addon or SQLite would get past them. */
function permissionFlags(): string[] {
  const known = process.allowedNodeEnvironmentFlags;
  const flag = known.has('--permission') ? '--permission' : '--experimental-permission';
  return [
    flag,
    '--allow-fs-read=*',
    ...(known.has('--experimental-sqlite') ? ['--no-experimental-sqlite'] : []),
    '--no-warnings',
  ];
}

async function prepare(
  source: SourceFile,
  units: readonly Unit[],
  folder: string,
): Promise<(conditions: Conditions) => Command> {
  const cwd = await mkdtemp(path.join(folder, 'code-'));
  const [compiled, driver] = [path.join(cwd, 'code.mjs'), path.join(cwd, 'driver.mjs')];
  const own = units as readonly ScriptUnit[];
  const hidden = new Set<string>();
  await bundle(source.location, compiled, (file) => {
    for (const [, name = ''] of file.text.matchAll(/\b(?:private|protected)\s+(?:readonly\s+)?([\p{L}\p{N}_$]+)/gu))
      hidden.add(name);
    const isOwn = file.location === source.location;
    return instrument((isOwn && own[0]?.script) || new Script(file), [], isOwn ? own : [], { exposesClasses: true });
  });
  await writeFile(driver, DRIVER);
  const job = JSON.stringify({ bundle: pathToFileURL(compiled).href, hidden: [...hidden] });
  return ({ isPatient }) => ({
    ...{ program: process.execPath, cwd, env: ENVIRONMENT },
    // In kilobytes. Node's own is 984, and the system's is 8192.
    args: [...permissionFlags(), '--max-old-space-size=512', `--stack-size=${isPatient ? 7000 : 400}`, driver, job],
  });
}

function parameterOf(
  { script, declared: { node } }: ScriptUnit,
  annotations: Annotations,
  given: Node,
  at: number,
): Parameter {
  const pattern = given.type === 'TSParameterProperty' ? given.parameter : given;
  const target =
    pattern.type === 'AssignmentPattern' ? pattern.left : pattern.type === 'RestElement' ? pattern.argument : pattern;
  const [written, isRest] = [annotations.written(at), pattern.type === 'RestElement'];
  const annotation = (): Node | null | undefined =>
    written?.annotation() ?? ('typeAnnotation' in target ? target.typeAnnotation : undefined);
  const whole = ifSupported((): Shape | undefined => {
    const type = annotation();
    return type ? shapeFrom({ script, from: node }, type) : undefined;
  });
  const initial =
    pattern.type === 'AssignmentPattern'
      ? (orNoModel(() => ({ value: literalValue(pattern.right) })) ?? {})
      : undefined;
  const isOptional = initial !== undefined || written?.isOptional;
  const shape = isRest ? (whole?.kind === 'many' ? whole.item : undefined) : whole;
  return {
    ...{ name: target.type === 'Identifier' ? target.name : `argument${at + 1}`, isOptional, isRest, initial },
    shape:
      shape && isOptional
        ? { kind: 'union', options: [shape, shape, shape, { kind: 'constant', value: undefined }] }
        : shape,
    binds:
      target.type === 'ObjectPattern'
        ? target.properties.flatMap((part) =>
            part.type === 'Property' && part.value.type === 'Identifier'
              ? [[part.value.name, keyOf(part) ?? ''] as const]
              : [],
          )
        : undefined,
  };
}

async function describe(described: Unit, comments: readonly Site[]): Promise<Callable | string> {
  const unit = described as ScriptUnit;
  const { script, declared } = unit;
  const annotations = new Annotations(script, declared.node, unit.comments);
  const parameters = annotations.parameters.map((pattern, at) => parameterOf(unit, annotations, pattern, at));
  const member = memberOf(unit);
  if (member?.role === 'set' || member?.member.startsWith('#')) return 'it cannot be called from outside its class';
  if (member && member.role !== 'constructor') {
    const shape = ifSupported(() => instanceShape({ script, from: member.owner }, member.owner));
    return { parameters: [{ name: 'this', shape }, ...parameters], examples: [] };
  }
  const texts = comments.map(({ text }) => text).filter((text) => !/^\/\/\s*@(?:isl|kern)/.test(text));
  const examples = callsShownIn(texts, member?.member ?? unit.name).flatMap(
    (text): Value[][] => orNoModel(() => [literalArguments(text)]) ?? [],
  );
  return { parameters, examples };
}

export const runtime: Runtime = {
  prepare,
  targetOf(unit: Unit): object {
    const { role, member } = memberOf(unit as ScriptUnit) ?? {};
    return role ? { role, member } : { id: `${(unit as ScriptUnit).declared.node.start}` };
  },
  describe,
  realValueOf: plainValueOf,
  textOf: drawnText,
  writeTests,
};
