import path from 'node:path';
import type { Regression, SourceFile } from '../../language.js';
import { type WrittenTest, writtenTest } from '../compiled/regressions.js';
import { FLAGS, including, SPELLING, STANDARD_HEADERS } from './spelling.js';

const SUPPORT = `/* A contract's integers do not overflow. */
__attribute__((unused)) static __int128 isl_wide(const char *digits) {
  __int128 size = 0;
  for (const char *digit = digits + (*digits == '-'); *digit; digit++) size = size * 10 + (*digit - '0');
  return *digits == '-' ? -size : size;
}

/* A call that aborts has rejected its input, and passes if it may do so. */
static int isl_fails(int (*holds)(void), int may_reject, const char *title) {
  int status = 1;
  fflush(stdout);
  if (fork() == 0) _exit(!holds());
  wait(&status);
  int passes = status == 0 || (may_reject && WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
  printf("%s %s\\n", passes ? "ok    " : "FAILED", title);
  return !passes;
}`;

function testOf({ unit, calls, claim = 'true' }: WrittenTest, at: number): string {
  const { result } = unit.signature;
  const made = calls.map(
    ({ name, args }) =>
      `  ${result.kind === 'void' ? '' : `${result.name} ${name} = `}${unit.name}(${args.join(', ')});`,
  );
  return [
    `static int isl_test${at}(void) {`,
    ...made,
    `  return ${claim.replace(/isl_wide\("(-?\d{1,18})"\)/g, '(__int128)$1')};`,
    '}',
  ].join('\n');
}

export async function writeTests(
  location: string,
  regressions: readonly (Regression & { source: SourceFile })[],
): Promise<string> {
  const tests = regressions.map((regression) => writtenTest(SPELLING, regression));
  const files = new Set(
    regressions.map(({ source }) => path.relative(path.dirname(location), source.location).replaceAll(path.sep, '/')),
  );
  const titleOf = ({ title }: WrittenTest): string => JSON.stringify(title).replaceAll('?', '\\?');
  return [
    `/* Build with: cc ${FLAGS.join(' ')} -fsanitize=undefined,address FILE -lm */`,
    [...STANDARD_HEADERS, '#include <signal.h>', '#include <sys/wait.h>', '#include <unistd.h>'].join('\n'),
    ...[...files].map((file, at) => including(file, at).join('\n')),
    SUPPORT,
    ...tests.map(testOf),
    [
      'int main(void) {',
      '  int failures = 0;',
      ...tests.map(
        (test, at) => `  failures += isl_fails(isl_test${at}, ${Number(!test.mustReturn)}, ${titleOf(test)});`,
      ),
      '  return failures > 0;',
      '}\n',
    ].join('\n'),
  ].join('\n\n');
}
