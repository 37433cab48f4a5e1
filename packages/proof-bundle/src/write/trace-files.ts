import type { Call, CallOrigin } from '@isl-lang/evidence';
import { numberedName } from '../format/layout.js';
import { encodeCall, encodeTrace, type OnCall, type TraceEntry } from '../format/traces.js';
import type { Draft } from './draft.js';

/** In characters. A single larger call gets a file to itself. */
const MAX_FILE_SIZE = 2_000_000;
const MAX_HELD_SIZE = 4 * MAX_FILE_SIZE;

interface OpenFile {
  entry: TraceEntry;
  lines: string[];
  size: number;
}

class TraceWriter {
  /** In the order of their first calls, which is the order in which they are read back. */
  readonly entries: TraceEntry[] = [];
  private readonly open = new Map<string, OpenFile>();
  private heldSize = 0;

  constructor(private readonly draft: Draft) {}

  add(call: Call, { file, position }: CallOrigin): void {
    const line = encodeCall(call, position);
    const current = this.open.get(file);
    if (current && current.size + line.length > MAX_FILE_SIZE) this.close(current);
    const target = this.open.get(file) ?? this.start(file, position);
    target.lines.push(line);
    target.size += line.length;
    target.entry.first = Math.min(target.entry.first, position);
    target.entry.last = Math.max(target.entry.last, position);
    target.entry.calls++;
    this.heldSize += line.length;
    if (this.heldSize > MAX_HELD_SIZE) this.closeAll();
  }

  closeAll(): void {
    for (const file of this.open.values()) this.close(file);
  }

  private start(file: string, position: number): OpenFile {
    const path = `traces/${numberedName(this.entries.length + 1, file)}.json`;
    const started = { entry: { path, file, first: position, last: position, calls: 0 }, lines: [], size: 0 };
    this.entries.push(started.entry);
    this.open.set(file, started);
    return started;
  }

  private close({ entry, lines, size }: OpenFile): void {
    this.draft.add(entry.path, encodeTrace(entry.file, lines));
    this.open.delete(entry.file);
    this.heldSize -= size;
  }
}

export async function writeTraceFiles(
  draft: Draft,
  calls: (onCall: OnCall) => Promise<unknown>,
): Promise<TraceEntry[]> {
  const writer = new TraceWriter(draft);
  // A reader may catch what its callback throws, and a bundle must not lose calls unnoticed.
  const failures: unknown[] = [];
  await calls((call: Call, origin: CallOrigin): void => {
    try {
      if (failures.length === 0) writer.add(call, origin);
    } catch (thrown) {
      failures.push(thrown);
    }
  });
  if (failures.length > 0) throw failures[0];
  writer.closeAll();
  return writer.entries;
}
