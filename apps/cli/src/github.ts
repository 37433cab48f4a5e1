import { appendFileSync, existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';

const MAX_SUMMARY_BYTES = 1024 * 1024;

/** The checkout that holds the project: the workspace, unless the workflow checked out into a folder of it. */
function repositoryRoot(project: string): string {
  const given = process.env.GITHUB_WORKSPACE;
  if (!given || !existsSync(given)) return project;
  const workspace = realpathSync(given);
  const inside = path.relative(workspace, project);
  const steps = inside.split(path.sep);
  if (steps[0] === '..' || path.isAbsolute(inside)) return project;
  const folders = [workspace, ...steps.map((_, index) => path.join(workspace, ...steps.slice(0, index + 1)))];
  return folders.find((folder) => existsSync(path.join(folder, '.git'))) ?? workspace;
}

/** Turns the project's paths into those by which GitHub knows the files. */
export function repositoryPaths(): (file: string) => string {
  const project = process.cwd();
  const root = repositoryRoot(project);
  return (file: string): string => path.relative(root, path.resolve(project, file)).replaceAll(path.sep, '/');
}

/** The log has the whole result, so a summary that cannot be written does not change the exit code. */
export function appendStepSummary(render: (maxBytes: number) => string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) return;
  try {
    // GitHub drops a summary that is too large, along with what the step wrote before.
    const used = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    const gap = used > 0 ? '\n\n' : '';
    const text = gap + render(MAX_SUMMARY_BYTES - used - gap.length);
    if (used + Buffer.byteLength(text) <= MAX_SUMMARY_BYTES) appendFileSync(file, text);
    else process.stderr.write('warning: the step summary is full, so the result is not in it\n');
  } catch (thrown) {
    process.stderr.write(`warning: cannot write the step summary: ${(thrown as NodeJS.ErrnoException).code}\n`);
  }
}
