import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const ISL = path.join(import.meta.dirname, '../../apps/cli/dist/isl.js');
export const BARE = path.join(import.meta.dirname, 'bare.mjs');

function run(args, cwd) {
  const start = performance.now();
  const child = spawnSync(process.execPath, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  // A run that gives up early would look fast.
  if (child.status !== 0)
    throw new Error(`${args.join(' ')} exited with ${child.status}\n${child.stdout}${child.stderr}`);
  return { ms: performance.now() - start, kibibytes: Number(child.output[3]) };
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Runs the commands in turn, so that a busy spell slows them alike. Gives each one's median. */
function medians(commands, rounds, measure) {
  const samples = Array.from({ length: rounds }, () => commands.map(measure));
  return commands.map((_, index) => median(samples.map((round) => round[index])));
}

export function milliseconds(commands, cwd, rounds = 9) {
  return medians(commands, rounds, (args) => run(args, cwd).ms);
}

export function mebibytes(commands, cwd) {
  const preload = ['--require', path.join(import.meta.dirname, 'peak-memory.cjs')];
  return medians(commands, 3, (args) => run([...preload, ...args], cwd).kibibytes / 1024);
}
