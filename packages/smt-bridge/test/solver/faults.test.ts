import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { folderWith } from '../../../../tooling/support/projects.js';
import { createSolver, type Query, type Solver, type SolverOptions, smt } from '../../src/index.js';
import { SOLVERS } from './solvers.js';

const BUILT = JSON.stringify(new URL('../../dist/index.js', import.meta.url));
const PATIENTLY = { timeout: 60_000 };

const asking = (name: string, proof = false): Query => ({ assertions: [smt.variable(name, smt.BOOL)], proof });

function fakeProgram(): string {
  const program = path.join(folderWith({}), 'fake.cjs');
  copyFileSync(path.join(import.meta.dirname, 'fake-solver.cjs'), program);
  return program;
}

function solverWith(options: SolverOptions): Solver {
  const solver = createSolver(options);
  onTestFinished(() => solver.close());
  return solver;
}

function pidsOf(program: string): string[] {
  return existsSync(`${program}.pids`) ? readFileSync(`${program}.pids`, 'utf8').trim().split('\n') : [];
}

/** A process that has ended stays listed, as Z, until it is reaped. */
function stillRunning(program: string): string[] {
  return pidsOf(program).filter((pid) => {
    const { error, stdout } = spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' });
    if (error) throw error;
    return /^\s*[^Z\s]/.test(stdout);
  });
}

describe.skipIf(process.platform === 'win32')('a solver that misbehaves', () => {
  it.each([
    ['crash', 'smt_unknown', 'ended with SIGKILL'],
    ['lastWords', 'smt_unknown', 'ended with code 3'],
    ['error', 'smt_unknown', 'reported an error: no such sort'],
    ['unknown', 'smt_unknown', 'it is a mystery'],
    ['garbage', 'smt_unknown', '"unsatisfactory" in place of'],
    ['twice', 'smt_unknown', '"unsat sat" in place of'],
    ['noModel', 'smt_unknown', 'in place of a model'],
    ['flood', 'smt_unknown', 'more than 32 MiB'],
    ['hang', 'timeout', 'no answer in 3000 ms'],
    ['forged', 'smt_unknown', 'is no assertion of the script'],
    ['unreadable', 'smt_unknown', 'the kernel rejects its proof'],
  ])('%s gives no answer, and the next query works', async (mode, category, words) => {
    const solver = solverWith({ solverPath: fakeProgram(), timeout: mode === 'hang' ? 3000 : 60_000 });
    const reason = expect.stringContaining(words);
    expect(await solver.check(asking(mode, true))).toMatchObject({ status: 'unknown', category, reason });
    expect((await solver.check(asking('well'))).status).toBe('unsat');
  });

  it('leaves an oversized proof unchecked', async () => {
    const answer = await solverWith({ solverPath: fakeProgram() }).check(asking('oversized', true));
    expect(answer).toMatchObject({ status: 'unsat', unchecked: expect.stringContaining('proof') });
    expect(answer).not.toHaveProperty('proofCheck');
  });

  it('is named if it is missing, and is used once it is there', async () => {
    const solverPath = path.join(folderWith({}), 'late.cjs');
    const solver = solverWith({ solverPath });
    const reason = `the solver ${solverPath} was not found`;
    expect(await solver.check(asking('well'))).toMatchObject({ status: 'unknown', category: 'smt_unknown', reason });
    copyFileSync(fakeProgram(), solverPath);
    expect((await solver.check(asking('well'))).status).toBe('unsat');
  });

  it('is ended by close, with what it started, and the waiting queries get no answer', async () => {
    const solverPath = fakeProgram();
    const solver = solverWith({ solverPath, timeout: 100_000 });
    const answers = Promise.all(Array.from({ length: 6 }, () => solver.check(asking('hang'))));
    await vi.waitFor(() => expect(pidsOf(solverPath).length).toBeGreaterThan(1), PATIENTLY);
    await solver.close();
    expect(await answers).toMatchObject(Array(6).fill({ status: 'unknown', reason: 'the solver was closed' }));
    await vi.waitFor(() => expect(stillRunning(solverPath)).toEqual([]), PATIENTLY);
  });

  it.each(['SIGINT', 'SIGTERM'] as const)('is ended with a run that gets %s', async (signal) => {
    const solverPath = fakeProgram();
    const code = `import { createSolver, smt } from ${BUILT};
      await createSolver(${JSON.stringify({ solverPath, timeout: 100_000 })}).check({ assertions: [smt.variable('hang', smt.BOOL)] });`;
    const run = spawn(process.execPath, ['--input-type=module', '-e', code]);
    await vi.waitFor(() => expect(stillRunning(solverPath)).toHaveLength(2), PATIENTLY);
    run.kill(signal);
    await once(run, 'exit');
    await vi.waitFor(() => expect(stillRunning(solverPath)).toEqual([]), PATIENTLY);
  });
});

for (const { name, options, isMissing } of SOLVERS) {
  it.skipIf(isMissing)(`${name} lets a run end that never closes it`, () => {
    const code = `import { createSolver, smt } from ${BUILT};
      console.log((await createSolver(${JSON.stringify(options)}).check({ assertions: [smt.FALSE] })).status);`;
    const run = spawnSync(process.execPath, ['--input-type=module', '-e', code], { encoding: 'utf8', ...PATIENTLY });
    expect(run).toMatchObject({ status: 0, stdout: 'unsat\n', stderr: '' });
  });
}

it('answers an ill-sorted query with unknown', async () => {
  const assertions = [smt.variable('x', smt.BOOL), smt.lt(smt.variable('x', smt.INT), smt.int(0))];
  const reason = 'the query is not valid: the name "x" has two sorts, Bool and Int';
  expect(await solverWith({}).check({ assertions })).toMatchObject({ status: 'unknown', reason });
});

it('refuses options that are out of range', () => {
  expect(() => createSolver({ timeout: 0 })).toThrow('timeout must be a positive number');
  expect(() => createSolver({ solver: 'yices' as 'z3' })).toThrow('solver must be z3 or cvc5');
});
