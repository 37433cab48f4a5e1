import type { Invocation, Outcome, SourceFile } from '../../../language.js';
import { descendantsOf } from '../../compiled/file.js';
import { type Call, replayCompiled, type Toolchain } from '../../compiled/replay.js';
import type { HostType } from '../../compiled/types.js';
import { DRIVER, PANIC } from './driver.js';
import { FAULTS } from './faults.js';
import { literalOf } from './literals.js';

const panicWith = (messages: string): RegExp => new RegExp(`(?<=${PANIC})(?:${messages}).*`);

/** The copy lies elsewhere. Nothing in the subset needs another file, and Zig looks only at what is used. */
function withoutImports(text: string, [call]: readonly Call[]): string {
  const nodes = call ? descendantsOf(call.unit.file.tree.root) : [];
  const imports = nodes.filter(
    (node) => node.type === 'builtin_call' && /^@import\s*\(\s*"(?!std"|builtin")/.test(node.text),
  );
  return imports
    .sort((a, b) => b.start - a.start)
    .reduce((rest, { start, end }) => `${rest.slice(0, start)}struct {}${rest.slice(end)}`, text);
}

/** It is added to the user's file, where it can see private functions and types. */
function dispatcher(calls: readonly Call[]): string {
  const prongs = calls.map(({ unit, args }, at) => {
    const values = args.map((arg, place) => literalOf(arg, unit.signature.parameters[place]?.type as HostType));
    return `        ${at} => @import("root").call(${unit.qualifiedName}, .{ ${values.join(', ')} }),`;
  });
  return [
    'pub fn isl_call(isl_number: usize) bool {',
    '    @setEvalBranchQuota(100_000_000);',
    '    switch (isl_number) {',
    ...prongs,
    '        else => return false,',
    '    }',
    '    return true;',
    '}',
  ].join('\n');
}

const TOOLCHAIN: Toolchain = {
  files: (source, calls) => ({
    'driver.zig': DRIVER,
    'subject.zig': `${withoutImports(source.text, calls)}\n${dispatcher(calls)}\n`,
  }),
  build: (output) => ({
    program: 'zig',
    args: [
      'build-exe',
      'driver.zig',
      '-ODebug',
      '-fstrip',
      '-fsingle-threaded',
      '--color',
      'off',
      '--cache-dir',
      'cache',
      `-femit-bin=${output}`,
    ],
  }),
  crashes: [
    ...FAULTS.map(([fault, ...messages]) => [panicWith(messages.join('|')), fault] as const),
    [panicWith(''), 'threw'],
    [/^SIGFPE$/m, 'overflow'],
  ],
};

export async function replay(source: SourceFile, calls: readonly Invocation[], timeout: number): Promise<Outcome[]> {
  const outcomes = await replayCompiled(TOOLCHAIN, source, calls, timeout);
  return outcomes.map((outcome) =>
    'message' in outcome ? { ...outcome, message: outcome.message.replace(PANIC, '') } : outcome,
  );
}
