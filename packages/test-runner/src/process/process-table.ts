import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  /** Whether its environment holds the mark. */
  isMarked: boolean;
}

/** The living processes that may have been started by this one. */
export function listProcesses(mark: string): ProcessEntry[] {
  return process.platform === 'linux' ? listFromProc(mark) : listFromPs(mark);
}

function readProc(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    return ''; // It has ended, or is another user's.
  }
}

function statOf(pid: number | string): { isAlive: boolean; parent: number; group: number; startedAt: number } {
  const stat = readProc(pid, 'stat');
  // The command's name comes first, in parentheses, and may hold anything.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const isAlive = stat !== '' && fields[0] !== 'Z';
  return { isAlive, parent: Number(fields[1]), group: Number(fields[2]), startedAt: Number(fields[19]) };
}

function listFromProc(mark: string): ProcessEntry[] {
  const ownStart = statOf('self').startedAt;
  if (Number.isNaN(ownStart)) return [];
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      const { isAlive, parent, group, startedAt } = statOf(pid);
      if (!isAlive || startedAt < ownStart) return [];
      return { pid: Number(pid), parent, group, isMarked: readProc(pid, 'environ').includes(mark) };
    });
}

function listFromPs(mark: string): ProcessEntry[] {
  const withEnvironment = process.platform === 'darwin' ? '-E' : '-e';
  const { stdout } = spawnSync('ps', ['-Aww', withEnvironment, '-o', 'pid=,ppid=,pgid=,command='], {
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  return [...(stdout ?? '').matchAll(/^ *(\d+) +(\d+) +(\d+) .*/gm)].map(([line, pid, parent, group]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    isMarked: line.includes(mark),
  }));
}
