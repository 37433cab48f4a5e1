// Times isl prove on 300 small linear functions against one, and counts the proofs that the kernel checks in full.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { ISL, milliseconds } from './measure.mjs';

const [FUNCTIONS, ROUNDS, LIMIT, CHECKED_SHARE] = [300, 5, 12, 0.95];

/** `n` is in the constants, so that no two functions ask the same about their `ensures`. */
const SHAPES = [
  (n) => ({ ensures: `0 <= result <= ${n}`, when: `a + b > ${n}`, early: `${n}`, late: 'a + b' }),
  (n) => ({ ensures: `0 <= result <= a + ${n}`, when: `b > a + ${n}`, early: '0', late: `a + ${n} - b` }),
  (n) => ({ ensures: `result >= a + ${n}`, when: 'a < b', early: `2 * b + ${n}`, late: `3 * a - b + ${n}` }),
];

const LANGUAGES = {
  py: (n, { ensures, when, early, late }) => `# @isl:requires 0 <= a <= ${n}000 and 0 <= b <= ${n}000
# @isl:ensures ${ensures}
def f${n}(a: int, b: int) -> int:
    if ${when}:
        return ${early}
    return ${late}
`,
  ts: (n, { ensures, when, early, late }) => `// @isl:requires Number.isInteger(a) && Number.isInteger(b)
// @isl:requires 0 <= a <= ${n}000 && 0 <= b <= ${n}000
// @isl:ensures ${ensures}
export function f${n}(a: number, b: number): number {
  if (${when}) return ${early};
  return ${late};
}
`,
};

const folder = mkdtempSync(path.join(tmpdir(), 'isl-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
// It would turn the plain cached run into the rechecking one.
delete process.env.CI;

for (const [extension, source] of Object.entries(LANGUAGES)) {
  const functions = Array.from({ length: FUNCTIONS }, (_, at) => source(at + 10, SHAPES[at % SHAPES.length](at + 10)));
  const [one, many] = [`one.${extension}`, `many.${extension}`];
  writeFileSync(path.join(folder, one), functions[0]);
  writeFileSync(path.join(folder, many), functions.join('\n'));
  const prove = (...args) => [ISL, 'prove', '--format', 'json', ...args];
  // This run also fills the cache.
  const { clauseResults } = JSON.parse(
    execFileSync(process.execPath, prove(many), { cwd: folder, maxBuffer: 2 ** 28 }),
  );
  const checked = clauseResults.filter(({ proofCheck }) => proofCheck?.trusted === 0).length;
  const commands = [prove(one, '--no-cache'), prove(many, '--no-cache'), prove(many), prove(many, '--recheck-cache')];
  const [single, all, cached, rechecked] = milliseconds(commands, folder, ROUNDS).map(Math.round);
  const [isSlow, isTrusting] = [all / single > LIMIT, checked / clauseResults.length < CHECKED_SHARE];
  const ratio = `${all} / ${single} = ${(all / single).toFixed(2)}`;
  console.log(
    `${extension}: ${FUNCTIONS} functions against one (ms): ${ratio}, ${isSlow ? 'OVER' : 'within'} ${LIMIT}`,
  );
  console.log(
    `${extension}: ${checked} of ${clauseResults.length} proofs checked in full${isTrusting ? ', TOO FEW' : ''}`,
  );
  console.log(`${extension}: cached ${cached} ms, rechecked ${rechecked} ms; load ${loadavg()[0].toFixed(1)}`);
  if (isSlow || isTrusting) process.exitCode = 1;
}
