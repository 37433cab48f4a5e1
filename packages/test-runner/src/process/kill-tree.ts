import { type ChildProcess, spawnSync } from 'node:child_process';
import { listProcesses } from './process-table.js';

/** A process can fork between being listed and being killed, so the search repeats. */
const MAX_ROUNDS = 10;

/**
 * Ends a child that leads its own process group, and all it started. A process that left the group is found
 * through its parent or, once orphaned, by the `mark` it inherited in its environment.
 * Synchronous, so that it can run in an `exit` listener.
 */
export function killTree({ pid, exitCode, signalCode }: ChildProcess, mark: string): void {
  if (pid === undefined) return;
  if (process.platform === 'win32') {
    // Windows soon reuses the id of a process that has ended.
    const isRunning = exitCode === null && signalCode === null;
    if (isRunning) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    return;
  }
  const killed = new Set<number>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const members = membersOf(pid, mark).filter((member) => !killed.has(member));
    if (members.length === 0) break;
    for (const member of members) {
      kill(member);
      killed.add(member);
    }
  }
  kill(-pid);
}

function membersOf(group: number, mark: string): number[] {
  const processes = listProcesses(mark);
  const members = new Set(processes.filter((entry) => entry.group === group || entry.isMarked).map(({ pid }) => pid));
  for (const member of members) {
    for (const { pid, parent } of processes) if (parent === member) members.add(pid);
  }
  return [...members];
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has already ended.
  }
}
