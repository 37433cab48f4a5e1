import path from 'node:path';
import { EXIT_MESSAGE } from '../protocol.js';
import { describeThrown, openChannel } from './channel.js';

// The parts of Vitest's API used here, written out because the project's own version is the one that runs.
interface Task {
  name: string;
  mode: string;
  tasks?: Task[];
  result?: { state: string; errors?: unknown[] };
}
interface FileTask extends Task {
  filepath: string;
}
interface FoundFiles {
  testFiles: string[];
  typecheckTestFiles: string[];
}
interface Config {
  allowOnly: boolean;
  dangerouslyIgnoreUnhandledErrors?: boolean;
  snapshotOptions: { updateSnapshot: string };
}
interface Project {
  config: Config;
  globTestFiles(): Promise<FoundFiles>;
}
interface Vitest {
  config: Config;
  projects: Project[];
}

const channel = openChannel();

/** Leaves each project the selected files it includes, and gives the first the forced files if none has any. */
async function narrow(projects: Project[], files: string[], forced: string[]): Promise<void> {
  const selected = new Set(files);
  const included = new Set<string>();
  const keep = (found: string[]): string[] => found.filter((file) => selected.has(path.resolve(file)));
  for (const project of projects) {
    const found = await project.globTestFiles();
    for (const file of [...found.testFiles, ...found.typecheckTestFiles]) included.add(path.resolve(file));
    project.globTestFiles = async (): Promise<FoundFiles> => {
      const isFirstAndForced = project === projects[0] && !forced.some((file) => included.has(file));
      const added = isFirstAndForced ? forced.map((file) => file.replaceAll(path.sep, '/')) : [];
      return { testFiles: [...keep(found.testFiles), ...added], typecheckTestFiles: keep(found.typecheckTestFiles) };
    };
  }
}

function report(task: Task, titles: string[], file: string): void {
  const name = titles.join(' > ') || undefined;
  const state = task.result?.state ?? task.mode;
  const error = task.result?.errors?.[0];
  const message = error === undefined ? undefined : describeThrown(error);
  if (task.tasks) {
    if (message) channel.send({ type: 'test', status: 'failed', name, file, message });
    for (const child of task.tasks) report(child, [...titles, child.name], file);
  } else if (state === 'pass' || state === 'fail') {
    // A test that passed on a retry keeps its earlier errors.
    channel.send({
      type: 'test',
      name,
      file,
      ...(state === 'pass' ? { status: 'passed' } : { status: 'failed', message }),
    });
  } else if (state === 'skip' || state === 'todo') {
    channel.send({ type: 'test', status: 'skipped', name, file });
  } else {
    channel.send({ type: 'test', status: 'failed', name, file, message: EXIT_MESSAGE });
  }
}

export default class VitestReporter {
  private ignoresUnhandled = false;
  private hasReported = false;

  async onInit(vitest: Vitest): Promise<void> {
    this.ignoresUnhandled = vitest.config.dangerouslyIgnoreUnhandledErrors === true;
    // Before Vitest 4.1 no flag forbids snapshot writes, and `--update=none` rewrites them all.
    for (const { config } of [vitest, ...vitest.projects]) {
      config.snapshotOptions.updateSnapshot = 'none';
      config.allowOnly = false;
    }
    if (channel.files) await narrow(vitest.projects, channel.files, channel.forced ?? []);
  }

  onTestRunEnd(modules: readonly { task: FileTask }[], unhandled: readonly unknown[], reason: string): void {
    this.hasReported = true;
    for (const { task } of modules) {
      channel.send({ type: 'file', file: task.filepath, hollow: true });
      report(task, [], task.filepath);
    }
    for (const error of this.ignoresUnhandled ? [] : unhandled) {
      channel.send({ type: 'test', status: 'failed', name: 'unhandled error', message: describeThrown(error) });
    }
    if (reason !== 'interrupted') channel.send({ type: 'end' });
  }

  /** Vitest 2 calls only this; Vitest 3 calls it second. */
  onFinished(files: readonly FileTask[] = [], unhandled: readonly unknown[] = []): void {
    const modules = files.map((task) => ({ task }));
    if (!this.hasReported) this.onTestRunEnd(modules, unhandled, 'finished');
  }
}
