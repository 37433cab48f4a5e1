import path from 'node:path';
import type { Invocation, Outcome, SourceFile } from '../../language.js';
import { type Call, type Printer, printReturned, READY, replayCompiled, type Toolchain } from '../compiled/replay.js';
import { FLAGS, including, SPELLING, STANDARD_HEADERS } from './spelling.js';

const OWN_BOOL = /\btypedef\b[^;]*\bbool\s*;/;

let counters = 0;

const PRINTER: Printer = {
  text: (text) => `fputs(${JSON.stringify(text)}, stdout);`,
  scalar(value, type): string {
    if (type.kind === 'bool') return `fputs(${value} ? "true" : "false", stdout);`;
    if (type.kind === 'int')
      return type.isSigned ? `printf("%ld", (long)${value});` : `printf("%lu", (unsigned long)${value});`;
    return `printf("%016lx", (union { double isl_value; unsigned long isl_bits; }){${value}}.isl_bits);`;
  },
  field: SPELLING.field,
  items(value, show, between): string {
    const at = `isl_at${counters++}`;
    return `for (size_t ${at} = 0; ${at} < sizeof ${value} / sizeof *${value}; ${at}++) { if (${at}) ${between} ${show(`${value}[${at}]`)} }`;
  },
};

const reply = (print: string): string => `printf("\\n%s", isl_mark);\n${print}\nputs("");\nfflush(stdout);`;

function callOf({ unit, args }: Call, at: number): string {
  const { parameters, result } = unit.signature;
  const made = `${unit.name}(${parameters.map(({ type }, place) => SPELLING.literal(args[place], type)).join(', ')});`;
  return `static void isl_call${at}(void) {\n${result.kind === 'void' ? '' : `${result.name} isl_result = `}${made}\n${reply(printReturned(PRINTER, 'isl_result', result))}\n}`;
}

function toolchainFor(calls: readonly Call[]): Toolchain {
  const hasSlices = calls.some(({ unit }) => unit.signature.parameters.some(({ type }) => type.kind === 'array'));
  return {
    files: ({ text }) => ({
      'isl-source.c': text,
      'isl-driver.c': [
        ...STANDARD_HEADERS.filter((line) => !(line.includes('stdbool') && OWN_BOOL.test(text))),
        ...including('isl-source.c'),
        'static const char *isl_mark;',
        ...calls.map(callOf),
        `static void (*const isl_calls[])(void) = {${calls.map((_, at) => `isl_call${at}`).join(', ')}};`,
        `int main(int isl_count, char **isl_args) {\nisl_mark = isl_args[2];\n${reply(PRINTER.text(READY))}`,
        `for (int isl_at = atoi(isl_args[1]); isl_at < ${calls.length}; isl_at++) isl_calls[isl_at]();\n}`,
      ].join('\n'),
    }),
    build: (output, { location }) => ({
      program: 'cc',
      // Functions that no call needs are dropped, with whatever they would need from other files.
      args: [
        ...FLAGS,
        `-fsanitize=undefined,float-cast-overflow${hasSlices ? ',address' : ''}`,
        '-w',
        '-ffunction-sections',
        '-fdata-sections',
        process.platform === 'darwin' ? '-Wl,-dead_strip' : '-Wl,--gc-sections',
        '-iquote',
        path.dirname(location),
        'isl-driver.c',
        '-o',
        output,
        '-lm',
      ],
    }),
    env: { ASAN_OPTIONS: 'detect_leaks=0:symbolize=0' },
    crashes: [
      [/stack-overflow|SIGSEGV/, 'failed'],
      [/runtime error: division by zero/, 'division by zero'],
      [/runtime error: .*shift/, 'bad shift'],
      [/runtime error: (?:index|load of)|AddressSanitizer/, 'bad index'],
      [/runtime error/, 'overflow'],
      [/Assertion|SIGABRT|^\d+$/m, 'threw'],
    ],
  };
}

export function replay(source: SourceFile, calls: readonly Invocation[], timeout: number): Promise<Outcome[]> {
  return replayCompiled(toolchainFor(calls as readonly Call[]), source, calls, timeout);
}
