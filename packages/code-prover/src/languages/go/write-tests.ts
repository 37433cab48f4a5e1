import { childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import type { Regression } from '../../language.js';
import { type WrittenTest, writtenTest } from '../compiled/regressions.js';
import { binding, SPELLING } from './spelling.js';

const SUPPORT = `import (
\t"fmt"
\tislmath "math"
\t"math/big"
\t"runtime"
\t"testing"
)

var _ = islmath.Pi

// A contract's integers do not overflow.
func islBig(value interface{}) *big.Int {
\tdigits, isText := value.(string)
\tif !isText {
\t\tdigits = fmt.Sprintf("%d", value)
\t}
\twide, _ := new(big.Int).SetString(digits, 10)
\treturn wide
}

// A panic of the code's own has rejected the input, and passes.
func islAllowRejection(t *testing.T) {
\tif fault, isFault := recover().(runtime.Error); isFault {
\t\tt.Fatal(fault)
\t}
}`;

function testOf({ unit, title, calls, claim, mustReturn }: WrittenTest, at: number): string {
  const check = claim ? [`if !${claim} {`, `\tt.Fatalf("%s", ${JSON.stringify(title)})`, '}'] : [];
  const body = [
    ...(mustReturn ? [] : ['defer islAllowRejection(t)']),
    ...calls.flatMap(({ name, args }) => binding(unit, name, args, mustReturn ? `t.Fatal(${name}Err)` : 'return')),
    ...check,
  ];
  return [
    `// ${title}`,
    `func TestContract${at + 1}_${unit.name}(t *testing.T) {`,
    ...body.map((line) => `\t${line}`),
    '}',
  ].join('\n');
}

/** The file must lie in the folder of the package, with a name that ends in `_test.go`. */
export async function writeTests(_location: string, regressions: readonly Regression[]): Promise<string> {
  const tests = regressions.map((regression) => writtenTest(SPELLING, regression));
  const clause = tests
    .flatMap(({ unit }) => childrenOf(unit.file.tree.root))
    .find(({ type }) => type === 'package_clause');
  return `${[clause?.text ?? 'package main', SUPPORT, ...tests.map(testOf)].join('\n\n')}\n`;
}
