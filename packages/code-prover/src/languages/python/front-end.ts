import { positionsIn } from '@isl-lang/source-syntax';
import { loadParser } from '@isl-lang/source-syntax/tree-sitter';
import type { Item } from '../../diff/items.js';
import { Unsupported } from '../../ir/unsupported.js';
import type { Files, FrontEnd, Module, SourceFile } from '../../language.js';
import { type PathOf, pathOfModule } from './module/imports.js';
import { type ItemsAt, itemsOf } from './module/items.js';
import { PythonModule } from './module/module.js';
import { ParsedFile } from './syntax/file.js';
import { childOf, type Node } from './syntax/nodes.js';
import { parsePython } from './syntax/parse.js';

function isNamedFunction(file: ParsedFile, node: Node): boolean {
  if (node.type !== 'lambda' || !node.isNamed) return node.type === 'function_definition';
  const parent = file.parentOf(node) as Node;
  return parent.type === 'assignment' && childOf(parent, 'left')?.type === 'identifier';
}

export async function openPython(files: Files): Promise<FrontEnd> {
  const parse = await loadParser('python');
  const loaded = new Map<string, { module: Module; python?: PythonModule }>();

  const find = (location: string): PythonModule | undefined => {
    const source = files.read(location);
    if (!source) return undefined;
    const { python } = load(source);
    if (!python) throw new Unsupported(`an import of ${source.file}, which does not parse`);
    return python;
  };

  const itemsAt: ItemsAt = (location) => {
    const source = files.read(location);
    if (source) return () => load(source).module.items?.();
    return files.realPathOf(location) ? () => undefined : 'missing';
  };

  const parseModule = (source: SourceFile): { module: Module; python?: PythonModule } => {
    const tree = parsePython(parse, source.text);
    if (tree.error) {
      const location = { file: source.file, ...positionsIn(source.text)(tree.error.start) };
      return { module: { units: [], comments: [], syntaxError: { message: tree.error.message, location } } };
    }
    const file = new ParsedFile(source, tree, parse);
    const pathOf: PathOf = (name) => pathOfModule(source.location, name, files);
    const python = new PythonModule(file, find, pathOf);
    const units = file.nodes.filter((node) => isNamedFunction(file, node)).map((node) => python.functionAt(node).unit);
    let items: Item[] | undefined;
    return {
      module: {
        units,
        loadFault: python.loadFault,
        comments: file.allComments(),
        items: () => (items ??= itemsOf(file, itemsAt, pathOf)),
      },
      python,
    };
  };

  const load = (source: SourceFile): { module: Module; python?: PythonModule } => {
    const known = loaded.get(source.location) ?? parseModule(source);
    loaded.set(source.location, known);
    return known;
  };

  return { moduleOf: (source) => load(source).module };
}
