import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { FLAGS } from '../../src/languages/c/spelling.js';
import { proveText } from '../support.js';
import { canReplay, compareWithCompiler } from './support.js';

const RUNS = Number(process.env.FC_RUNS ?? 60);
const TYPES = [8, 16, 32, 64].flatMap((bits) =>
  [true, false].map((isSigned) => ({ bits, isSigned, name: `${isSigned ? '' : 'u'}int${bits}` })),
);
const pick = fc.constantFrom;

const valueOfType = ({ bits, isSigned }) =>
  fc
    .oneof(
      { weight: 3, arbitrary: fc.bigInt(-2n, 9n) },
      pick(2n ** BigInt(bits - 1), 2n ** BigInt(bits - 1) - 1n),
      fc.bigInt(0n, 2n ** 64n),
    )
    .map((value) => (isSigned ? BigInt.asIntN : BigInt.asUintN)(bits, value));

/** Fills each `_` of one of the patterns, which ` ;; ` separates. */
const form = (patterns, ...parts) =>
  fc
    .tuple(pick(...patterns.split(' ;; ')), ...parts)
    .map(([pattern, ...texts]) => pattern.replace(/(?<!\w)_(?!\w)/g, () => texts.shift()));
const nested = (name, ...choices) => fc.oneof({ maxDepth: 2, depthIdentifier: name }, ...choices);
const ARITHMETIC = ['+', '-', '*', '/', '%', '&', '|', '^'];
const RELATIONS = ['<', '<=', '>', '>=', '==', '!='];

// Operators stand without brackets, which tests the grammar's precedence too.
const ofC = fc.letrec((tie) => {
  const [value, statement] = [tie('value'), tie('statement')];
  const chain = pick(...ARITHMETIC, ...RELATIONS, '&&', '||');
  return {
    value: nested(
      'value',
      pick('a', 'b', 'x', 'p.low', 'T[b & 3]', '1', '3u', '-1', '0x80', '2147483647', '5L', "'a'", 'K'),
      form('_ _ _ ;; (_ _ _)', value, chain, value),
      form('(_ << (_ & 7)) ;; (_ >> _) ;; helper(_, _)', value, value),
      form('-(_) ;; ~(_) ;; !(_) ;; (int)((uint8_t)(_) * 0.75)', value),
      form('(_)(_)', pick(...TYPES.map(({ name }) => `${name}_t`), '_Bool'), value),
      form('(_ ? _ : _)', value, value, value),
    ),
    statement: nested(
      'statement',
      form('x _= _; ;; a _= _; ;; p.low _= _;', pick('', '+', '-', '*', '^', '/'), value),
      form('if (_) { _ } else { _ }', value, statement, statement),
      form('if (_) return _;', value, value),
      form(
        'for (int i = 0; i < (b & 3); i++) { if (_) continue; _ x++; } ;; do { if (_) break; _ } while (0);',
        value,
        statement,
      ),
      form('switch (_) { case 0: _ case 1: { _ break; } default: x--; case 5: b++; }', value, statement, statement),
    ),
  };
});

const ofGo = (type) =>
  fc.letrec((tie) => {
    const [value, statement] = [tie('value'), tie('statement')];
    const truth = form('_ _ _ ;; !(_ _ _) || a > b ;; _ _ _ && x != 1', value, pick(...RELATIONS), value);
    return {
      value: nested(
        'value',
        pick('a', 'b', 'x', 'p[b&1]', '(a + 3)', '(K * b)', '(1<<(b&7) + x)', 'p[uint8(a)%3]'),
        form('_ _ _ ;; (_ _ _)', value, pick(...ARITHMETIC, '&^', '<<', '>>'), value),
        form('-(_) ;; ^(_)', value),
        form(`${type}(_(_))`, pick(...TYPES.map(({ name }) => name)), value),
        form('min(_, _) ;; max(_, 3, _)', value, value),
      ),
      statement: nested(
        'statement',
        form('x _= _ ;; a _= _ ;; p[x&1] _= _', pick('', '+', '-', '*', '&^', '/'), value),
        form('a, x = _, _', value, value),
        form('if _ {\n_\n} else {\nx := x + 1\n_\nb = x\n}', truth, statement, statement),
        form('if _ {\nreturn _\n} ;; if _ {\npanic(_)\n}', truth, value),
        form(
          `for i := 0; i < 3; i++ {\nif _ {\ncontinue\n}\n_\n} ;; for i, v := range p {\nif _ {\nbreak\n}\n_\nx += v + ${type}(i)\n}`,
          truth,
          statement,
        ),
        form('switch _ {\ncase 0, 2:\n_\nfallthrough\ndefault:\nx--\ncase 1:\n_\n}', value, statement, statement),
      ),
    };
  });

const inputsOf = (...types) => fc.array(fc.tuple(...types.map(valueOfType)), { minLength: 3, maxLength: 3 });
const bodyOf = ({ statement, value }) => fc.tuple(fc.array(statement, { maxLength: 3 }), value);
const anyType = pick(...TYPES);

const RANDOM = {
  'random.c': {
    header: `#include <stdint.h>\n#define K (6 / 2)\nstatic const int8_t T[] = {1, -2, 3};\nstruct pair { uint8_t low; int high; };
static int16_t helper(int8_t m, unsigned n) { return m < n ? m : n; }`,
    program: fc.tuple(anyType, anyType, anyType).chain(([a, b, x]) =>
      fc.tuple(bodyOf(ofC), inputsOf(a, b)).map(([[statements, value], inputs]) => ({
        inputs,
        text: `${x.name}_t NAME(${a.name}_t a, ${b.name}_t b) {\n${x.name}_t x = b; struct pair p = {a};\n${statements.join('\n')}\nreturn x ^ (${value});\n}`,
      })),
    ),
  },
  'random.go': {
    header: 'package random\nconst K = 7 / 2',
    program: anyType.chain((type) =>
      fc.tuple(bodyOf(ofGo(type.name)), inputsOf(type, type)).map(([[statements, value], inputs]) => ({
        inputs,
        text: `func NAME(a, b ${type.name}) ${type.name} {\nx, p := a^5, [2]${type.name}{b}\n${statements.join('\n')}\nreturn x ^ p[0] ^ (${value})\n}`,
      })),
    ),
  },
};

describe.each(Object.keys(RANDOM))('%s', (file) => {
  it.skipIf(!canReplay(file))('runs as its model does', { timeout: 200_000 + RUNS * 2000 }, async () => {
    const { header, program } = RANDOM[file];
    const programs = fc
      .sample(program, { seed: 7, numRuns: RUNS })
      .map(({ text, inputs }, at) => ({ name: `f${at}`, text: text.replace('NAME', `f${at}`), inputs }));
    const counts = await compareWithCompiler(file, header, programs, RUNS > 200 ? 20 : 5);
    if (process.env.FC_RUNS) console.log(counts);
    expect(Math.min(counts.returned / 10, counts.faulted, counts.exact)).toBeGreaterThan(RUNS / 20);
  });
});

const EMITTED = [
  {
    file: 'half.c',
    test: 'half_test.c',
    text: `// @isl:requires 0 <= lo && lo <= hi
int middle(int lo, int hi) { return (lo + hi) / 2; }
// @isl:ensures result * 2 <= x # "*/ %s ??/
long half(long x) { return x / 2; }
int main(void) { return 1; }`,
    mend: (text) => text.replace('(lo + hi)', 'lo + (hi - lo)').replace('x / 2', 'x >> 1'),
    commands: [['cc', ...FLAGS, '-fsanitize=undefined', 'half_test.c', '-o', 'test'], ['./test']],
    failures: /FAILED middle[\s\S]*FAILED half/,
  },
  {
    file: 'half.go',
    test: 'half_test.go',
    text: `package half
import "errors"
// @isl:safe
func First(xs []int) (int, error) { if false { return 0, errors.New("empty") }; return xs[0], nil }
// @isl:ensures result[0] * 2 <= x # " %s
func Half(x int64) (int64, bool) { return x / 2, true }
`,
    mend: (text) => text.replace('if false', 'if len(xs) == 0').replace('x / 2', 'x >> 1'),
    commands: [['go', 'test', 'half.go', 'half_test.go']],
    failures: /FAIL: TestContract1_First[\s\S]*FAIL: TestContract2_Half/,
  },
];

describe.each(EMITTED)('the tests written for $file', ({ file, test, text, mend, commands, failures }) => {
  it.skipIf(!canReplay(file))('fail now, and pass after the fix', { timeout: 300_000 }, async () => {
    const { cwd, prover } = await proveText(file, text);
    writeFileSync(path.join(cwd, test), await prover.testsFor(test));
    const run = () => commands.map(([program, ...args]) => spawnSync(program, args, { cwd, encoding: 'utf8' }));
    const said = (runs) => runs.map(({ stdout, stderr }) => stdout + stderr).join('');
    expect(said(run())).toMatch(failures);
    writeFileSync(path.join(cwd, file), mend(text));
    const after = run();
    expect(
      after.map(({ status }) => status),
      said(after),
    ).toEqual(commands.map(() => 0));
  });
});

it('gives a counterexample that is not confirmed if the compiler is missing', async () => {
  vi.stubEnv('PATH', '');
  const { clauses } = await proveText('next.c', '// @isl:safe\nint next(int x) { return x + 1; }');
  vi.unstubAllEnvs();
  expect(clauses).toMatchObject([
    { status: 'violated', counterexample: { input: { x: 2147483647 }, confirmed: false } },
  ]);
});
