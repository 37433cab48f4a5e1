import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { VerificationResult } from '@isl-lang/evidence';
import { runTests, type TestRun } from '@isl-lang/test-runner';
import { TRACE_DIR_VARIABLE } from '@isl-lang/trace-collector';
import { ProjectCopy } from './copy/project-copy.js';
import { isWithin } from './copy/root.js';
import type { MutateOptions } from './options.js';

/** What all the lanes of one audit share. Its paths hold no links. */
export interface Setting extends MutateOptions {
  root: string;
  /** The temporary folder that holds the lanes. */
  scratch: string;
  /** Aborted when the process is told to end, after which `scratch` is gone. */
  interruption: AbortSignal;
}

export interface RunOptions {
  /** New texts, by the original path of their file. */
  edits?: ReadonlyMap<string, string>;
  timeout?: number;
  signal?: AbortSignal;
}

/** A test must notice what a mutant does. That a type checker in its loader rejects the text says nothing about it. */
function withoutTypeCheck(file: string, text: string): string {
  return /\.[cm]?tsx?$/.test(file) ? text.replace(/^\uFEFF?(#!.*\r?\n)?/, '$1// @ts-nocheck\n') : text;
}

/** One copy of the project, in which one run follows another. */
export class Lane {
  readonly copy: ProjectCopy;
  readonly folder: string;
  private readonly traceDir: string;
  private readonly temporary: string;

  constructor(
    private readonly setting: Setting,
    index: number,
  ) {
    this.folder = path.join(setting.scratch, String(index));
    this.traceDir = path.join(this.folder, 'traces');
    this.temporary = path.join(this.folder, 'tmp');
    this.copy = new ProjectCopy(setting.root, path.join(this.folder, 'copy'), setting.scratch);
    mkdirSync(this.temporary);
  }

  async run({ edits = new Map(), timeout, signal }: RunOptions = {}): Promise<TestRun> {
    const { tests = {}, cwd: project, interruption } = this.setting;
    interruption.throwIfAborted();
    this.copy.restore();
    for (const [file, text] of edits) this.copy.write(file, withoutTypeCheck(file, text));
    rmSync(this.traceDir, { recursive: true, force: true });
    mkdirSync(this.traceDir);
    const cwd = this.copy.pathOf(path.resolve(project, tests.cwd ?? '.'));
    const run = await runTests({
      framework: tests.framework,
      pattern: tests.pattern && [tests.pattern].flat().map((pattern) => this.inCopy(pattern)),
      args: tests.args?.map((arg) => this.inCopy(arg)),
      // Caches of compiled files go to the temporary folder, where they would outlive the copy.
      env: { PWD: cwd, INIT_CWD: cwd, TMPDIR: this.temporary, ...tests.env, [TRACE_DIR_VARIABLE]: this.traceDir },
      ...{ cwd, timeout: timeout ?? tests.timeout, signal },
    });
    interruption.throwIfAborted();
    return { ...run, errors: run.errors.map((error) => ({ ...error, message: this.copy.withoutBase(error.message) })) };
  }

  /** The result of the latest run. */
  judge(run: TestRun): Promise<VerificationResult> {
    return this.setting.judge(run, this.traceDir);
  }

  /** An absolute path, also after `!` or `--flag=`, would lead back to the original. */
  private inCopy(word: string): string {
    const [, lead = '', rest = ''] = /^(!|--[\w.-]+=)?(.*)$/s.exec(word) ?? [];
    return path.isAbsolute(rest) && isWithin(this.setting.root, rest) ? lead + this.copy.pathOf(rest) : word;
  }
}
