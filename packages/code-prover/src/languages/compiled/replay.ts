import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '@isl-lang/evidence/internal';
import type { Fault } from '../../ir/program.js';
import type { Data } from '../../ir/types.js';
import type { Invocation, Outcome, SourceFile } from '../../language.js';
import { runBatch } from '../../replay/batch.js';
import { type Command, type Ending, runChild } from '../../replay/child.js';
import { inScratchFolder } from '../../replay/scratch.js';
import { asciiJson } from '../../replay/wire.js';
import type { CompiledUnit } from './front-end.js';
import type { HostType } from './types.js';

export interface Call {
  unit: CompiledUnit;
  args: readonly Data[];
}

/** Statements of the language that print to standard output. */
export interface Printer {
  /** `text` is ASCII. */
  text(text: string): string;
  /** An int in decimal, a Boolean as `true` or `false`, and a float as the 16 hexadecimal digits of its bits. */
  scalar(value: string, type: HostType): string;
  field(value: string, name: string, owner: HostType): string;
  /** Runs `whenPresent` on the inner value, or else `whenAbsent`. */
  optional?(value: string, whenPresent: (inner: string) => string, whenAbsent: string): string;
  /** Runs `show` on each item, and `between` before all but the first. */
  items?(value: string, show: (item: string) => string, between: string, type: HostType): string;
}

export interface Toolchain {
  /**
   * The files of a program that takes the number of a call and a mark as its arguments. It prints `ready`, and makes
   * the calls from that one on. Each reply is a line break, the mark, JSON and a line break, and is flushed.
   */
  files(source: SourceFile, calls: readonly Call[]): Record<string, string>;
  /** Runs in the folder of the files, and writes the program to `output`. */
  build(output: string, source: SourceFile): Command;
  /** The first that matches the standard error of a crashed call says what happened. */
  crashes: readonly (readonly [RegExp, Fault | 'threw' | 'failed'])[];
  env?: Command['env'];
}

export const READY = '{"kind":"ready"}';
export const REJECTED = '{"kind":"threw","exception":"error","message":"an error"}';
const BUILD_MS = 180_000;

function show(printer: Printer, value: string, type: HostType): string {
  const { text, scalar } = printer;
  switch (type.kind) {
    case 'void':
      return text('{"undefined":true}');
    case 'bool':
      return scalar(value, type);
    case 'optional':
      return printer.optional?.(value, (inner) => show(printer, inner, type.inner), text('null')) ?? text('null');
    case 'array':
      return [
        text('['),
        printer.items?.(value, (item) => show(printer, item, type.element), text(','), type),
        text(']'),
      ].join('\n');
    case 'struct': {
      const fields = [...type.fields].flatMap(([name, field], at) => [
        text(`${at > 0 ? ',' : ''}[${asciiJson(name)},`),
        show(printer, printer.field(value, name, type), field),
        text(']'),
      ]);
      return [text('{"record":['), ...fields, text(']}')].join('\n');
    }
    default:
      return [text(type.kind === 'float' ? '{"float":"' : '{"int":"'), scalar(value, type), text('"}')].join('\n');
  }
}

/** Statements that print the JSON of the reply for a call that returned the variable `value`. */
export function printReturned(printer: Printer, value: string, type: HostType): string {
  return [printer.text('{"kind":"returned","value":'), show(printer, value, type), printer.text('}')].join('\n');
}

function crashOf({ crashes }: Toolchain, { errors, status }: Ending): Outcome | undefined {
  const said = `${errors}\n${status}`;
  const [pattern, kind] = crashes.find(([each]) => each.test(said)) ?? [];
  const message =
    said
      .split('\n')
      .find((line) => pattern?.test(line))
      ?.trim()
      .slice(-200) ?? '';
  if (!kind || kind === 'failed') return kind && { kind, reason: message };
  return kind === 'threw' ? { kind, exception: 'panic', message } : { kind: 'faulted', fault: kind, message };
}

/** One build serves all the calls. */
export function replayCompiled(
  toolchain: Toolchain,
  source: SourceFile,
  invocations: readonly Invocation[],
  timeout: number,
): Promise<Outcome[]> {
  const all = (outcome: Outcome): Outcome[] => invocations.map(() => outcome);
  return inScratchFolder(async (folder): Promise<Outcome[]> => {
    for (const [name, text] of Object.entries(toolchain.files(source, invocations as readonly Call[])))
      await writeFile(path.join(folder, name), text);
    const program = path.join(folder, 'isl-driver');
    const build = { cwd: folder, ...toolchain.build(program, source) };
    const { reason, status, errors } = await runChild(build, BUILD_MS);
    if (reason === 'not installed')
      return all({ kind: 'unavailable', reason: `${build.program} was not found on PATH` });
    if (reason !== 'exited' || status !== 0) {
      const lines = errors
        .replaceAll(folder + path.sep, '')
        .trim()
        .split('\n');
      const complaint = lines.find((line) => /error|undefined|\.go:\d/.test(line)) ?? lines.at(-1);
      return all({
        kind: 'failed',
        reason: `${build.program} did not build it: ${reason === 'silent' ? 'it took too long' : complaint?.slice(0, 300)}`,
      });
    }
    const command = (first: number, mark: string): Command => ({
      program,
      args: [String(first), mark],
      cwd: folder,
      env: toolchain.env,
    });
    return runBatch({ command, explainCrash: (ending) => crashOf(toolchain, ending) }, invocations, timeout);
  }).catch((thrown: unknown) =>
    all({ kind: 'failed', reason: `its replay could not be set up: ${messageOf(thrown)}` }),
  );
}
