import { messageOf } from '@isl-lang/evidence/internal';
import type { Value } from '@isl-lang/input-gen/internal/values';
import type { Site, Unit } from '../ir/program.js';
import type { SourceFile } from '../language.js';
import type { Command } from '../replay/child.js';
import type { Behaviour, Callable, Conditions, Runtime } from './runtime.js';
import { Worker } from './worker.js';

/** For one call: while searching, and while confirming what the search found. */
export const QUICK_MS = 50;
export const PATIENT_MS = 2000;

/** Calls one function in a process of its own. */
export class Caller {
  constructor(
    private readonly stage: Stage,
    private readonly unit: Unit,
    private readonly worker: Worker | string,
    private readonly limit: number,
  ) {}

  async call(args: readonly Value[]): Promise<Behaviour> {
    const { stage, unit, worker, limit } = this;
    if (typeof worker === 'string') return { kind: 'failed', reason: worker, isFinal: true };
    return worker.ask<Behaviour>(
      {
        target: stage.runtime.targetOf(unit),
        args,
        keywords: stage.keywords.get(unit)?.map((name) => name ?? '') ?? [],
      },
      limit,
    );
  }

  async describe(): Promise<Callable | string> {
    const { stage, unit, worker } = this;
    if (typeof worker === 'string') return worker;
    return stage.runtime.describe(unit, stage.comments, (request) => worker.ask(request, PATIENT_MS));
  }
}

/** One file, made ready for its functions to be called. Nothing is built or started until one is. */
export class Stage {
  /** How the callers of each function pass its arguments. */
  readonly keywords = new Map<Unit, readonly (string | undefined)[]>();
  private launcher?: Promise<((conditions: Conditions) => Command) | string>;

  constructor(
    readonly runtime: Runtime,
    private readonly source: SourceFile,
    private readonly units: readonly Unit[],
    readonly comments: readonly Site[],
    private readonly folder: string,
  ) {}

  /** Why the file does not load, if it does not. */
  async refusal(): Promise<string | undefined> {
    const worker = await this.workerFor(SEARCHING);
    if (typeof worker === 'string') return worker;
    return worker.start().finally(() => worker.close());
  }

  private async workerFor(conditions: Conditions): Promise<Worker | string> {
    this.launcher ??= this.runtime
      .prepare(this.source, this.units, this.folder)
      .catch((thrown: unknown) => `its file does not compile: ${messageOf(thrown).split('\n').slice(0, 2).join(' ')}`);
    const launch = await this.launcher;
    return typeof launch === 'string' ? launch : new Worker(launch(conditions));
  }

  /** Each use has a new process, so that no call depends on those of an earlier use. */
  async with<Result>(unit: Unit, conditions: Conditions, use: (caller: Caller) => Promise<Result>): Promise<Result> {
    const worker = await this.workerFor(conditions);
    try {
      return await use(new Caller(this, unit, worker, conditions.isPatient ? PATIENT_MS : QUICK_MS));
    } finally {
      if (typeof worker !== 'string') worker.close();
    }
  }
}

export const SEARCHING: Conditions = { isPatient: false, hashSeed: 1 };
export const confirming = (round: number): Conditions => ({ isPatient: true, hashSeed: round + 1 });
