import type { JsonObject, Waiver } from '@isl-lang/evidence';
import { printable } from '@isl-lang/evidence/internal/text';
import type { Case } from './cases.js';
import type { Dialect } from './dialects.js';
import { type Layout, RUNTIMES } from './layout.js';

/** Paths are absolute. */
export interface Contents {
  title: string;
  specs: string[];
  impl: string[];
  functions?: string;
  examples: Record<string, JsonObject[]>;
  waivers: readonly Waiver[];
  seed?: number;
  runs?: number;
  cases: Case[];
}

function quoted(text: string): string {
  const literal = JSON.stringify(text).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
  return /['\\]/.test(text) ? literal : `'${literal.slice(1, -1).replaceAll('\\"', '"')}'`;
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);
const block = (open: string, lines: readonly string[], close = '});'): string[] => [open, ...indented(lines), close];
const apart = (blocks: readonly string[][]): string[] =>
  blocks.flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines));
const oneOrList = (items: readonly string[]): string => (items.length === 1 ? `${items[0]}` : `[${items.join(', ')}]`);

function testOf({ group, name, lines, problem }: Case, { todo }: Dialect): string[] {
  if (problem !== undefined) return [`${todo}(${quoted(`${name} (not tested: ${problem})`)});`];
  const body = lines
    ? [
        ...lines.map((line) => `// ${printable(line).replace(/[\r\n\u2028\u2029]/g, ' ')}`),
        `spec.scenario(${quoted(name)});`,
      ]
    : [`spec.holds(${quoted(group)}, ${quoted(name)});`];
  return block(`it(${quoted(name)}, () => {`, body);
}

function optionsOf(
  { specs, functions, examples, waivers, seed, runs }: Contents,
  code: string[],
  layout: Layout,
): string[] {
  const listed = (name: string, items: readonly object[]): string[] =>
    block(
      `${name}: [`,
      items.map((item) => `${JSON.stringify(item)},`),
      '],',
    );
  const solved = Object.entries(examples).flatMap(([behavior, inputs]) => listed(quoted(behavior), inputs));
  return [
    `testFile: ${layout.self},`,
    `spec: ${oneOrList(specs.map((spec) => quoted(layout.pathTo(spec))))},`,
    code.length === 1 ? 'code,' : `code: ${oneOrList(code)},`,
    ...(functions ? ['functions,'] : []),
    ...Object.entries({ seed, runs }).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value},`)),
    ...(solved.length > 0
      ? [
          '// From the solver, for conditions that drawn inputs hardly ever meet.',
          ...block('examples: {', solved, '},'),
        ]
      : []),
    ...(waivers.length > 0 ? listed('waivers', waivers) : []),
  ];
}

export function sourceOf(contents: Contents, dialect: Dialect, layout: Layout): string {
  const { title, impl, functions, cases } = contents;
  const take = (names: string, from: string): string =>
    layout.usesImport
      ? `import ${names.startsWith('{') ? '' : '* as '}${names} from ${quoted(from)};`
      : `const ${names} = require(${quoted(from)});`;
  const code = impl.map((_, at) => (impl.length === 1 ? 'code' : `code${at + 1}`));
  const groups = [...new Set(cases.map(({ group }) => group))].map((group) =>
    block(
      `describe(${quoted(group)}, () => {`,
      apart(cases.filter((found) => found.group === group).map((found) => testOf(found, dialect))),
    ),
  );
  // Mocha would run a test that stands alone before those in groups.
  const rest = block(
    "describe('The rest', () => {",
    block("it('the declared types, and whatever else the spec says', () => {", ['spec.theRestHolds();']),
  );
  const lines = apart([
    [
      ...(dialect.module ? [take(`{ ${dialect.before}, describe, it }`, dialect.module)] : []),
      take('{ specTest }', layout.runtime ?? RUNTIMES[1]),
      ...impl.map((location, at) => take(`${code[at]}`, layout.specifierOf(location))),
      ...(functions ? [take('functions', layout.specifierOf(functions))] : []),
    ],
    [
      '// run() calls the code with inputs drawn from the spec. A test passes if those calls put its clause to the test,',
      '// and it held on all of them. A failure is shrunk, and prints the ISL_SEED that draws it again.',
      ...block('const spec = specTest({', optionsOf(contents, code, layout)),
    ],
    block(`describe(${quoted(title)}, () => {`, apart([dialect.hook, ...groups, rest])),
  ]);
  return `${lines.join('\n')}\n`;
}
