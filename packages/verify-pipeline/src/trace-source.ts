import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Call, CallOrigin, PipelineError } from '@isl-lang/evidence';
import { onShutdown } from '@isl-lang/test-runner/internal';
import { readTraces } from '@isl-lang/trace-collector';
import { readTraceValues } from '@isl-lang/trace-collector/internal';
import type { ResolvedConfig } from './config/schema.js';

export type OnCall = (call: Call, origin: CallOrigin) => void;

const MAX_KEPT_BYTES = 16 * 2 ** 20;

/** Where a run's calls are: in the config, in the user's folder, or in a temporary one. */
export class TraceSource {
  private scratch?: { folder: string; remove(): void; release(): void };
  private kept: Map<string, Buffer> | undefined = new Map();

  constructor(private readonly config: ResolvedConfig) {}

  /** False after `close` if the temporary folder held more than is kept in memory. */
  get isAvailable(): boolean {
    return this.kept !== undefined;
  }

  get folder(): string {
    const { traces, cwd } = this.config;
    if (traces.dir !== undefined) return path.resolve(cwd, traces.dir);
    if (!this.scratch) {
      const folder = mkdtempSync(path.join(tmpdir(), 'isl-traces-'));
      const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      this.scratch = { folder, remove, release: onShutdown(remove) };
      for (const [name, bytes] of this.kept ?? []) writeFileSync(path.join(folder, name), bytes);
    }
    return this.scratch.folder;
  }

  async read(onCall: OnCall): Promise<{ calls: number; errors: PipelineError[] }> {
    const { enabled, calls: given, dir, maxEvents } = this.config.traces;
    if (!enabled) return { calls: 0, errors: [] };
    const inMemory = readTraceValues(given ?? [], { maxEvents }, onCall);
    if (given && dir === undefined) return inMemory;
    const { calls, errors } = await readTraces({ traceDir: this.folder, maxEvents }, onCall);
    return {
      calls: calls + inMemory.calls,
      errors: [...inMemory.errors, ...errors.map((error) => this.relativeToProject(error))],
    };
  }

  /** Removes the temporary folder, which holds secrets. Its files stay in memory, for a bundle written later. */
  close(): void {
    if (!this.scratch) return;
    const { folder, release, remove } = this.scratch;
    this.scratch = undefined;
    try {
      const files = readdirSync(folder).map((name) => [name, path.join(folder, name)] as const);
      const bytes = files.reduce((sum, [, file]) => sum + statSync(file).size, 0);
      this.kept = bytes > MAX_KEPT_BYTES ? undefined : new Map(files.map(([name, file]) => [name, readFileSync(file)]));
    } catch {
      this.kept = undefined;
    }
    release();
    remove();
  }

  private relativeToProject(error: PipelineError): PipelineError {
    const { traces, cwd } = this.config;
    const shownDir = traces.dir === undefined ? 'traces' : path.relative(cwd, this.folder) || '.';
    const shorten = (text: string): string => text.replaceAll(this.folder, (): string => shownDir);
    const { location } = error;
    const file = location?.file && path.normalize(shorten(location.file)).split(path.sep).join('/');
    return { ...error, message: shorten(error.message), ...(location && { location: { ...location, file } }) };
  }
}
