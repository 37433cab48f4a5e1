import { spawnSync } from 'node:child_process';

export const PYTHON = 'python3';

/** `assert` must stay on, and nothing may be written beside the user's files. */
export const ENVIRONMENT = {
  PYTHONOPTIMIZE: undefined,
  PYTHONINSPECT: undefined,
  PYTHONDONTWRITEBYTECODE: '1',
  PYTHONUTF8: '1',
};

let isInOrder: boolean | undefined;

/** From Python 3.12 on, `sum` makes up for the rounding of floats, so it depends on the Python that is installed. */
export function sumsFloatsInOrder(): boolean {
  isInOrder ??= /^Python 3\.([89]|1[01])\./.test(
    spawnSync(PYTHON, ['--version'], { encoding: 'utf8', timeout: 10_000 }).stdout ?? '',
  );
  return isInOrder;
}
