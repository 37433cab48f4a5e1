import path from 'node:path';
import { EVERYTHING, type Item } from '../../../diff/items.js';
import { type Simplify, treeForm } from '../../../diff/tree-form.js';
import { bindingsIn, nodesInScope, targetsOf } from '../syntax/bindings.js';
import type { ParsedFile } from '../syntax/file.js';
import { childOf, childrenOf, descendants, docstringOf, type Node, namesIn, part } from '../syntax/nodes.js';
import type { PathOf } from './imports.js';

/** Gives the items of the file at an absolute path: `missing` if there is none, and nothing if it cannot be read. */
export type ItemsAt = (location: string) => (() => readonly Item[] | undefined) | 'missing';

const LISTS = /^(?:argument_list|parameters|list|dictionary|set)$/;
const DYNAMIC =
  /^(?:globals|vars|locals|eval|exec|__import__|importlib|__builtins__|builtins|inspect|modules|__globals__|__subclasses__)$/;
const PLAIN_DECORATOR =
  /^@(?:\w+\.)?(?:lru_cache|cache|cached_property|staticmethod|classmethod|property|dataclass|total_ordering|overload|unique|setter)\b/;
const AS_SCRIPT = /^__name__\s*==\s*(["'])__main__\1$/;

const simplify: Simplify = (node) => {
  if (LISTS.test(node.type)) return node.children.filter(({ type }) => type !== ',');
  if (node.type === 'block') return node.children.filter((each) => !docstringOf(each));
  const plain = node.type === 'string' && /^(\w*)(["'])([^\\"'\r\n]*)\2$/.exec(node.text);
  return plain ? `string ${plain[1]?.toLowerCase()}"${plain[3]}"` : undefined;
};

const definitionIn = (node: Node): Node => (node.type === 'decorated_definition' ? part(node, 'definition') : node);

/** Without what the body of a function binds for itself. */
function mentionsIn(whole: Node): string[] {
  const definition = definitionIn(whole);
  const all = descendants(whole);
  if (all.some(({ type, text }) => type === 'identifier' && DYNAMIC.test(text))) return [EVERYTHING];
  // A name in a text may be an annotation.
  const quoted = all
    .filter(({ type }) => type === 'type')
    .flatMap(({ text }) => text.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? []);
  if (definition.type !== 'function_definition' || all.some(({ type }) => type === 'global_statement'))
    return [...namesIn(whole), ...quoted];
  const body = part(definition, 'body');
  const parameters = childrenOf(part(definition, 'parameters')).map((each) =>
    descendants(each).find(({ type }) => type === 'identifier'),
  );
  const locals = new Set([...bindingsIn(body).keys(), ...parameters.map((each) => each?.text)]);
  const outside = descendants(whole, (node) => node !== body).filter(
    (node) => node.type === 'identifier' && node.field !== 'attribute' && !parameters.includes(node),
  );
  return [...outside.map(({ text }) => text), ...namesIn(body).filter((name) => !locals.has(name)), ...quoted];
}

function mayPatch(whole: Node): boolean {
  const outer = new Set(mentionsIn(whole));
  return descendants(whole).some(
    (node) =>
      node.type === 'global_statement' ||
      (node.type === 'identifier' && (DYNAMIC.test(node.text) || node.text === 'setattr')) ||
      targetsOf(node).some(
        (target) =>
          target.type === 'attribute' && !/^(?:self|cls)\b/.test(target.text) && outer.has(namesIn(target)[0] ?? ''),
      ),
  );
}

class Reader {
  constructor(
    private readonly file: ParsedFile,
    private readonly itemsAt: ItemsAt,
    private readonly pathOf: PathOf,
  ) {}

  /** Those of the project that the name may mean. Its root may be any folder above, or a `src` beside one. */
  private modulesNamed(name: string, taken: string): NonNullable<Item['imports']> {
    const { location } = this.file.source;
    const bases = new Set([this.pathOf(name)]);
    for (
      let folder = path.dirname(location);
      !name.startsWith('.') && folder !== path.dirname(folder);
      folder = path.dirname(folder)
    )
      for (const root of [folder, path.join(folder, 'src')]) bases.add(path.join(root, ...name.split('.')));
    const files = [...bases].flatMap((base) => [path.join(base, '__init__.py'), `${base}.py`]);
    return files
      .map(this.itemsAt)
      .flatMap((items) => (items === 'missing' ? [] : [{ items, name: taken }]))
      .slice(0, 1);
  }

  private importsOf(statement: Node, only?: Node): NonNullable<Item['imports']> {
    const from = childOf(statement, 'module_name')?.text.replace(/\s/g, '');
    const names = (only ? [only] : childrenOf(statement, 'name')).map((name) => (childOf(name, 'name') ?? name).text);
    if (from === undefined)
      return names.flatMap((name) =>
        name.split('.').flatMap((_, at, parts) => this.modulesNamed(parts.slice(0, at + 1).join('.'), EVERYTHING)),
      );
    const submodules = names.flatMap((name) =>
      this.modulesNamed(from.endsWith('.') ? from + name : `${from}.${name}`, EVERYTHING),
    );
    // The packages above it are loaded too.
    const packages = [...from.matchAll(/(?<=\w)\./g)].flatMap(({ index }) =>
      this.modulesNamed(from.slice(0, index), ''),
    );
    return [
      ...(names.length > 0 ? names : [EVERYTHING]).flatMap((name) => this.modulesNamed(from, name)),
      ...submodules,
      ...packages,
    ];
  }

  private item(node: Node, declares: readonly string[], skipped: readonly Node[] = []): Item {
    const inner = descendants(node, (each) => !skipped.includes(each));
    const form = treeForm(node, this.file.comments, (each) =>
      each.type === 'block'
        ? each.children.filter((child) => !skipped.includes(child) && !docstringOf(child))
        : simplify(each),
    );
    const names = inner
      .filter(({ type, field }) => type === 'identifier' && field !== 'attribute')
      .map(({ text }) => text);
    const mentions = mentionsIn(node);
    return {
      ...{ start: node.start, end: node.end, form, declares, patches: mayPatch(node) },
      mentions:
        skipped.length > 0 && !mentions.includes(EVERYTHING)
          ? names.filter((name) => !declares.some((own) => own === `${name} itself`))
          : mentions,
      imports: inner
        .filter(({ type }) => /^import_(?:from_)?statement$/.test(type))
        .flatMap((each) => this.importsOf(each)),
      reachesOut: mentions.includes(EVERYTHING) || names.includes('__file__'),
    };
  }

  private ofImport(node: Node): Item[] {
    const from = childOf(node, 'module_name')?.text ?? '';
    return childrenOf(node, 'name').map((name): Item => {
      const imports = this.importsOf(node, name);
      return {
        ...{
          start: node.start,
          end: node.start,
          kind: 'import',
          mentions: [],
          imports,
          reachesOut: from.startsWith('.') && imports.length === 0,
        },
        ...{
          form: `from ${from} import ${name.text.split(/\s+/).join(' ')}`,
          declares: [(childOf(name, 'alias') ?? part(name, 0)).text],
        },
      };
    });
  }

  /** A method depends on those that it calls on `self`. Whoever else names the class depends on all of it. */
  private ofClass(whole: Node, definition: Node): Item[] {
    const { text: name } = part(definition, 'name');
    const itself = `${name} itself`;
    const isPlain = (member: Node): boolean =>
      member.type === 'function_definition' && !part(member, 'name').text.startsWith('__');
    const methods = childOf(definition, 'superclasses') ? [] : childrenOf(part(definition, 'body')).filter(isPlain);
    const usesOf = (nodes: readonly Node[]): string[] =>
      nodes.flatMap((node) => {
        if (node.type !== 'identifier' || node.field === 'name') return [];
        const parent = this.file.parentOf(node) as Node;
        if (node.field === 'attribute' || !/^(?:self|cls)$/.test(node.text))
          return [node.text.startsWith('__') ? name : `${name}.${node.text}`];
        return node.field === 'object' || parent.type === 'parameters' ? [] : [name];
      });
    const takesSelf = (node: Node): boolean => /^\(\s*self\b/.test(part(node, 'parameters').text);
    const rest = this.item(whole, [itself, name], methods);
    const restNodes = descendants(whole, (each) => !methods.includes(each));
    const isRegular = [...methods, ...restNodes.filter(({ type }) => type === 'function_definition')].every(takesSelf);
    const namesItself = restNodes.filter(({ type, text }) => type === 'identifier' && text === name).length > 1;
    return [
      {
        ...rest,
        runs: this.runs(whole),
        mentions: [...rest.mentions, ...usesOf(restNodes), ...(isRegular && !namesItself ? [] : [name])],
      },
      ...methods.map((method): Item => {
        const own = this.item(method, [`${name}.${part(method, 'name').text}`, name]);
        return {
          ...own,
          form: `${name} ${own.form}`,
          kind: 'function',
          mentions: [...own.mentions, itself, ...usesOf(descendants(method))],
        };
      }),
    ];
  }

  private runs(node: Node): boolean {
    const loaded = descendants(
      node,
      (each) =>
        !(each.field === 'body' && this.file.parentOf(each)?.type === 'function_definition') &&
        !PLAIN_DECORATOR.test(each.text.slice(0, 40)),
    );
    return loaded.some(
      (each) =>
        each.type === 'call' ||
        each.type === 'augmented_assignment' ||
        (each.type === 'decorator' && !PLAIN_DECORATOR.test(each.text)) ||
        targetsOf(each).some(({ type }) => type !== 'identifier'),
    );
  }

  itemsOf(node: Node): Item[] {
    const definition = definitionIn(node);
    const isMain =
      node.type === 'if_statement' && AS_SCRIPT.test(part(node, 'condition').text) && !childOf(node, 'alternative');
    if (docstringOf(node) || isMain) return [];
    if (definition.type === 'class_definition') return this.ofClass(node, definition);
    if (/^import_(?:from_)?statement$/.test(node.type) && childOf(node, 'name')) return this.ofImport(node);
    const runs = this.runs(node);
    if (definition.type === 'function_definition')
      return [{ ...this.item(node, [part(definition, 'name').text]), runs, kind: runs ? undefined : 'function' }];
    const isPervasive = nodesInScope(node).some(
      ({ type }) => type === 'wildcard_import' || type === 'future_import_statement',
    );
    return [{ ...this.item(node, isPervasive ? [EVERYTHING] : [...bindingsIn(node).keys()]), runs }];
  }
}

export function itemsOf(file: ParsedFile, itemsAt: ItemsAt, pathOf: PathOf): Item[] {
  const reader = new Reader(file, itemsAt, pathOf);
  return childrenOf(file.root).flatMap((node) => reader.itemsOf(node));
}
