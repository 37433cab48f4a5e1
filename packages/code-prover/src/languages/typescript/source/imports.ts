import path from 'node:path';
import type { ReadSource, SourceFile } from '../../../language.js';
import { perScript, type Script } from './script.js';
import { type Node, nameOf, namesIn } from './syntax.js';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs'];

/** The file that a relative import means. Replay asks the same question here, so it runs what was proved. */
export function findImport(read: ReadSource, importer: string, specifier: string): SourceFile | undefined {
  if (!/^\.\.?(\/|$)/.test(specifier)) return undefined;
  const target = path.resolve(path.dirname(importer), specifier);
  const isTyped = /\.[cm]?tsx?$/.test(importer);
  const extensions = isTyped ? EXTENSIONS : ['.js', ...EXTENSIONS];
  const sources = [target.replace(/\.([cm]?)js$/, '.$1ts'), target.replace(/\.jsx?$/, '.tsx')];
  const named = isTyped ? [...sources, target] : [target, ...sources];
  const candidates = [
    ...(EXTENSIONS.includes(path.extname(target)) ? named : []),
    ...extensions.map((extension) => target + extension),
    ...extensions.map((extension) => path.join(target, `index${extension}`)),
    `${target.replace(/\.js$/, '')}.d.ts`,
  ];
  for (const candidate of candidates) {
    const source = read(candidate);
    if (source) return source;
  }
  return undefined;
}

/** A name of another module. The name `*` is the module itself. */
export interface Foreign {
  specifier: string;
  name: string;
}

export function importOf(script: Script, node: Node): Foreign | undefined {
  const declaration = script.scopes.parent(node);
  if (declaration.type !== 'ImportDeclaration') return undefined;
  const whole = node.type === 'ImportDefaultSpecifier' ? 'default' : '*';
  return { specifier: declaration.source.value, name: node.type === 'ImportSpecifier' ? nameOf(node.imported) : whole };
}

/** A node is a local name, or the default export itself. */
export type Export = Foreign | { node: Node };

export function exportsIn(statements: readonly Node[]): Map<string, Export> {
  const exports = new Map<string, Export>();
  for (const statement of statements) {
    if (statement.type === 'ExportDefaultDeclaration') {
      const { declaration } = statement;
      const id = declaration.type.endsWith('Declaration') && 'id' in declaration ? declaration.id : undefined;
      exports.set('default', { node: id ?? declaration });
    } else if (statement.type === 'ExportAllDeclaration' && statement.exported)
      exports.set(nameOf(statement.exported), { specifier: statement.source.value, name: '*' });
    if (statement.type !== 'ExportNamedDeclaration') continue;
    const { declaration, specifiers, source } = statement;
    for (const { local, exported } of specifiers)
      exports.set(nameOf(exported), source ? { specifier: source.value, name: nameOf(local) } : { node: local });
    const declared = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
    for (const id of declared.flatMap((part) => namesIn(part?.id ?? null))) exports.set(id.name, { node: id });
  }
  return exports;
}

export const exportsOf = perScript((script) => exportsIn(script.tree.program.body));

/** Looks through `export *` too. */
export function findExport(
  script: Script,
  name: string,
  seen = new Set<Script>(),
): { script: Script; found: Export } | undefined {
  const found = exportsOf(script).get(name);
  if (found) return { script, found };
  if (seen.has(script) || name === 'default') return undefined;
  seen.add(script);
  for (const statement of script.tree.program.body) {
    if (statement.type !== 'ExportAllDeclaration' || statement.exported) continue;
    const target = script.imported(statement.source.value);
    const inner = target && findExport(target, name, seen);
    if (inner) return inner;
  }
  return undefined;
}
