import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import type { Invocation, Outcome, SourceFile } from '../../language.js';
import { descendantsOf, type File, type Node } from '../compiled/file.js';
import {
  type Call,
  type Printer,
  printReturned,
  READY,
  REJECTED,
  replayCompiled,
  type Toolchain,
} from '../compiled/replay.js';
import { importsOf, specsOf } from './names.js';
import { binding, SPELLING } from './spelling.js';

const PRINTER: Printer = {
  text: (text) => `islfmt.Print(${JSON.stringify(text)})`,
  scalar: (value, { kind }) =>
    kind === 'float'
      ? `islfmt.Printf("%016x", islmath.Float64bits(float64(${value})))`
      : `islfmt.Printf("%${kind === 'int' ? 'd' : 't'}", ${value})`,
  field: SPELLING.field,
  items: (value, show, between) =>
    `for islAt, islItem := range ${value} {\nif islAt > 0 {\n${between}\n}\n${show('islItem')}\n}`,
};

const reply = (print: string): string => `islfmt.Print("\\n" + islos.Args[2])\n${print}\nislfmt.Println()`;

function callOf({ unit, args }: Call): string {
  const { parameters, result } = unit.signature;
  const made = binding(
    unit,
    'islResult',
    parameters.map(({ type }, at) => SPELLING.literal(args[at], type)),
    `${reply(PRINTER.text(REJECTED))}\nreturn`,
  );
  return `func() {\n${made.join('\n')}\n${reply(printReturned(PRINTER, 'islResult', result))}\n},`;
}

/** The declarations that the calls need, as they are written. The rest may need other files or modules. */
function neededOf(file: File, calls: readonly Call[]): string {
  const declarations = childrenOf(file.tree.root).filter(
    ({ type }) => type.endsWith('_declaration') && type !== 'import_declaration',
  );
  const namesOf = (node: Node): string[] =>
    (childOf(node, 'name') ? [node] : specsOf(node))
      .flatMap((each) => childrenOf(each, 'name'))
      .map(({ text }) => text);
  const [needed, words] = [new Set(calls.map(({ unit }) => unit.definition.node)), new Set<string>()];
  const packages = new Set<string>();
  for (const node of needed) {
    for (const each of descendantsOf(node)) {
      if (each.type.endsWith('identifier')) words.add(each.text);
      if (each.field === 'operand' || each.field === 'package') packages.add(each.text);
    }
    for (const other of declarations)
      if (namesOf(other).some((name) => words.has(name) && name !== 'main' && name !== '_')) needed.add(other);
  }
  const imports = [...importsOf(file)]
    .filter(([name]) => packages.has(name))
    .map(([name, path]) => `import ${name} ${JSON.stringify(path)}`);
  return ['package main', ...imports, ...declarations.filter((node) => needed.has(node)).map(({ text }) => text)].join(
    '\n',
  );
}

const TOOLCHAIN: Toolchain = {
  files: (_, calls) => ({
    'source.go': neededOf((calls[0] as Call).unit.file, calls),
    'driver.go': `package main
import (
islfmt "fmt"
islmath "math"
islos "os"
islstrconv "strconv"
)
var _ = islmath.Pi
var islCalls = []func(){
${calls.map(callOf).join('\n')}
}
func main() {
${reply(PRINTER.text(READY))}
islFirst, _ := islstrconv.Atoi(islos.Args[1])
for _, islCall := range islCalls[islFirst:] {
islCall()
}
}`,
  }),
  build: (output) => ({
    program: 'go',
    args: ['build', '-o', output, 'source.go', 'driver.go'],
    env: {
      CGO_ENABLED: '0',
      GOFLAGS: '',
      GOWORK: 'off',
      GOPROXY: 'off',
      GOTOOLCHAIN: 'local',
      GOOS: undefined,
      GOARCH: undefined,
    },
  }),
  env: { GOTRACEBACK: 'none' },
  crashes: [
    [/fatal error/, 'failed'],
    [/runtime error: integer divide/, 'division by zero'],
    [/runtime error: negative shift/, 'bad shift'],
    [/runtime error: (?:index|slice)/, 'bad index'],
    [/^panic: /m, 'threw'],
  ],
};

export function replay(source: SourceFile, calls: readonly Invocation[], timeout: number): Promise<Outcome[]> {
  return replayCompiled(TOOLCHAIN, source, calls, timeout);
}
