import { isBuiltin } from 'node:module';
import path from 'node:path';
import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { EVERYTHING, type Item } from '../../../diff/items.js';
import { isErasedDeclaration } from '../names/loading.js';
import { exportedName } from './commonjs.js';
import { exportsOf, findExport, importOf } from './imports.js';
import { perScript, type Script } from './script.js';
import { bare, isClass, isErased, isFunction, keyOf, type Node, namesIn, nodesIn } from './syntax.js';

const ONLY_FOR_TYPES =
  /^(?:start|end|range|typeAnnotation|returnType|typeParameters|(?:superT|t)ypeArguments|implements|accessibility|readonly|override|definite)$/;
const DYNAMIC = /^(?:eval|Function|globalThis|global|window|Reflect|Proxy)$/;
const CHANGES_OTHERS = /^Object\.(?:assign|definePropert(?:y|ies)|setPrototypeOf)$/;

function formOf(root: unknown, skipped: readonly Node[] = []): string {
  return JSON.stringify(root, function (this: Node | unknown[], key: string, value: unknown): unknown {
    // `{ __proto__ }` makes a field, and `{ __proto__: __proto__ }` does not.
    if (key === 'shorthand' && keyOf(this as Syntax.ObjectProperty) !== '__proto__') return undefined;
    if (Array.isArray(value))
      return value.length > 0 || Array.isArray(this) ? value.filter((each) => !skipped.includes(each)) : undefined;
    if (
      !Array.isArray(this) &&
      (ONLY_FOR_TYPES.test(key) ||
        value === null ||
        value === false ||
        (key === 'optional' && /Identifier|Pattern/.test(this.type)))
    )
      return undefined;
    const node = value && typeof value === 'object' && 'type' in value ? bare(value as Node) : undefined;
    if (node?.type !== 'Literal') return node ?? value;
    return 'regex' in node ? `/${node.regex.pattern}/${node.regex.flags}` : `${typeof node.value} ${node.value}`;
  });
}

/** A package in `node_modules` is the same for both versions. An alias or a linked workspace is not followed. */
function isPackage({ source: { location: importer }, files }: Script, specifier: string): boolean {
  const [name = ''] = /^(?:@[^/]+\/)?[^/.][^/]*/.exec(specifier) ?? [];
  for (let folder = path.dirname(importer); name && folder !== path.dirname(folder); folder = path.dirname(folder)) {
    const found = files?.realPathOf(path.join(folder, 'node_modules', name));
    if (found) return found.split(path.sep).includes('node_modules');
  }
  return isBuiltin(specifier);
}

class Reader {
  constructor(private readonly script: Script) {}

  private using(specifier: string, name: string): Pick<Item, 'imports' | 'reachesOut' | 'form'> {
    const { script } = this;
    const [other, location] = [
      script.imported(specifier),
      path.resolve(path.dirname(script.source.location), specifier),
    ];
    if (other) return { form: '', imports: [{ items: () => (other.tree.error ? undefined : itemsOf(other)), name }] };
    const isData = specifier.startsWith('.') && specifier.endsWith('.json') && script.files?.realPathOf(location);
    if (!isData) return { form: '', reachesOut: !isPackage(script, specifier) };
    const data = script.files?.read(location);
    return data ? { form: data.text } : { form: '', imports: [{ items: () => undefined, name }] };
  }

  private isOuter(node: Node): node is Node & { type: 'Identifier' } {
    if (node.type !== 'Identifier') return false;
    const { scope, references } = this.script.scopes.bindingOf(node);
    return (!scope || scope.type === 'Program') && references.includes(node);
  }

  /** An argument of a class's type brings that class's methods with it. */
  private namesAClass(node: Node): boolean {
    const { script } = this;
    if (node.type !== 'Identifier' || script.scopes.parent(node).type !== 'TSTypeReference') return false;
    const [declaration] = script.scopes.lookUpType(node.name, node);
    const foreign = declaration && importOf(script, declaration);
    const target = foreign && script.imported(foreign.specifier);
    const exported = target && findExport(target, foreign.name);
    if (!exported) return isClass(declaration);
    const id = 'node' in exported.found ? exported.found.node : undefined;
    return id?.type !== 'Identifier' || isClass(exported.script.scopes.lookUpType(id.name, id)[0]);
  }

  private rootOf(node: Node): Node {
    return node.type === 'MemberExpression' || isErased(node)
      ? this.rootOf(node.type === 'MemberExpression' ? node.object : node.expression)
      : node;
  }

  /** Writing to a variable or a table of the file is no patch: whoever reads it mentions it. */
  private patches(node: Node): boolean {
    const { script } = this;
    if (node.type === 'CallExpression')
      return (
        CHANGES_OTHERS.test(script.globalName(node.callee) ?? '') &&
        node.arguments.slice(0, 1).some((first) => this.isOuter(this.rootOf(first)))
      );
    if (this.isOuter(node) && DYNAMIC.test(node.name)) return true;
    const root =
      (node.type === 'Identifier' || node.type === 'MemberExpression') && script.isWritten(node) && this.rootOf(node);
    if (!root || !this.isOuter(root) || exportedName(script, node) !== undefined) return false;
    const { kind, declarations } = script.scopes.bindingOf(root);
    return (
      kind === 'global' ||
      kind === 'import' ||
      declarations.some(({ node: by }) => by.type !== 'VariableDeclarator' || isFunction(by.init))
    );
  }

  private item(node: Node, declares: readonly string[], skipped: readonly Node[] = []): Item {
    const { script } = this;
    const isKept = (each: Node): boolean => !skipped.some(({ start, end }) => start <= each.start && each.end <= end);
    const all = nodesIn(node, true).filter(isKept);
    const mentions = all.flatMap((each) =>
      each.type === 'JSXIdentifier' || this.isOuter(each) || this.namesAClass(each)
        ? (each as { name: string }).name
        : [],
    );
    const loads = all.flatMap((each) => {
      const source =
        each.type === 'ImportExpression'
          ? each.source
          : each.type === 'CallExpression' && script.globalName(each.callee) === 'require' && each.arguments[0];
      if (!source) return [];
      return [
        source.type === 'Literal' ? this.using(String(source.value), EVERYTHING) : { form: '', reachesOut: true },
      ];
    });
    const isDynamic = mentions.some((name) => DYNAMIC.test(name));
    const loaded = isFunction(node) ? [] : nodesIn(node, false).filter(isKept);
    return {
      ...{ start: node.start, end: node.end, declares, mentions: isDynamic ? [EVERYTHING] : mentions },
      form: formOf(node, skipped) + loads.map(({ form }) => form).join(),
      runs: loaded.some(
        (each) =>
          /^(?:Call|New|Assignment|Update|TaggedTemplate|Await)Expression$|^Decorator$|^ThrowStatement$/.test(
            each.type,
          ) || script.isWritten(each),
      ),
      patches: all.some((each) => this.patches(each)),
      imports: loads.flatMap(({ imports = [] }) => imports),
      reachesOut:
        isDynamic ||
        loads.some(({ reachesOut }) => reachesOut) ||
        all.some(({ type }) => type === 'MetaProperty') ||
        mentions.some((name) => /^__(?:dir|file)name$/.test(name)),
    };
  }

  private link(node: Node, declared: string, specifier: string, name: string): Item {
    const used = this.using(specifier, name === '*' ? EVERYTHING : `export ${name}`);
    return {
      ...used,
      start: node.start,
      end: node.start,
      kind: 'import',
      declares: [declared],
      mentions: [],
      form: JSON.stringify([declared, specifier, name, used.form]),
    };
  }

  private alias(node: Node, exported: string, local: string): Item {
    return {
      start: node.start,
      end: node.start,
      kind: 'import',
      declares: [`export ${exported}`, 'export default'],
      mentions: [local],
      form: `export ${exported} = ${local}`,
    };
  }

  /** A method depends on those that it calls on `this`. Whoever else names the class depends on all of it. */
  private ofClass(node: Syntax.Class, name: string): Item[] {
    const isPlain = (member: Node): member is Syntax.MethodDefinition =>
      member.type === 'MethodDefinition' &&
      member.kind === 'method' &&
      !member.decorators?.length &&
      !/^(?:toString|valueOf|toJSON|then|undefined)$/.test(`${keyOf(member)}`);
    const methods = node.superClass ? [] : node.body.body.filter(isPlain);
    const usesOf = (nodes: readonly Node[]): string[] =>
      nodes.flatMap((each) => {
        const { node: placed, parent } = this.script.placeOf(each);
        const key = each.type === 'MemberExpression' ? keyOf(each) : undefined;
        if (each.type !== 'ThisExpression') return key === undefined ? [] : [`${name}.${key}`];
        return parent.type === 'MemberExpression' &&
          parent.object === placed &&
          !/^(?:undefined|constructor|__proto__)$/.test(`${keyOf(parent)}`)
          ? []
          : [name];
      });
    const [itself, rest] = [`${name} itself`, this.item(node, [`${name} itself`, name], methods)];
    const others = node.body.body.filter((member) => !methods.includes(member as Syntax.MethodDefinition));
    return [
      { ...rest, mentions: [...rest.mentions, ...usesOf(others.flatMap((member) => nodesIn(member, true)))] },
      ...methods.map((method): Item => {
        const own = this.item(method, [`${name}.${keyOf(method)}`, name]);
        return {
          ...own,
          form: `${name} ${own.form}`,
          kind: 'function',
          mentions: [...own.mentions, itself, ...usesOf(nodesIn(method, true))],
        };
      }),
    ];
  }

  private ofCommonJs(statement: Node, name: string, value: Node): Item[] {
    const pairs =
      !name && value.type === 'ObjectExpression'
        ? value.properties.map((each) => (each.type === 'Property' ? ([keyOf(each), each.value] as const) : undefined))
        : [[name || 'default', value] as const];
    const aliases = pairs.flatMap((pair) =>
      pair?.[0] && pair[1].type === 'Identifier' ? [this.alias(statement, pair[0], pair[1].name)] : [],
    );
    if (aliases.length === pairs.length) return aliases;
    // Any import, and any use of `exports` in the file, may mean it.
    return [
      {
        ...this.item(statement, [...pairs.map((pair) => `export ${pair?.[0]}`), 'export default', 'exports', 'module']),
        mentions: this.item(value, []).mentions,
        runs: this.item(value, []).runs,
      },
    ];
  }

  itemsOf(node: Node): Item[] {
    const { script } = this;
    if (
      ('declare' in node && node.declare) ||
      /^(?:TS(?:Interface|TypeAlias)Declaration|TSDeclareFunction|EmptyStatement)$/.test(node.type)
    )
      return [];
    if (node.type === 'ImportDeclaration') {
      if (node.importKind === 'type' && node.specifiers.length === 0) return [];
      if (node.specifiers.length === 0) return [this.link(node, EVERYTHING, node.source.value, '*')];
      return node.specifiers.map((each): Item => {
        const item = this.link(node, each.local.name, node.source.value, importOf(script, each)?.name ?? '*');
        const isMissed = isErasedDeclaration(script, each) && script.scopes.bindingOf(each.local).references.length > 0;
        return isMissed ? { ...item, form: `type ${item.form}` } : item;
      });
    }
    if (node.type === 'ExportAllDeclaration')
      return node.exported || node.exportKind === 'type' ? [] : [this.link(node, EVERYTHING, node.source.value, '*')];
    if (node.type === 'ExportNamedDeclaration') return node.declaration ? this.itemsOf(node.declaration) : [];
    if (node.type === 'ExportDefaultDeclaration') {
      const { declaration } = node;
      if (declaration.type.endsWith('Declaration') && 'id' in declaration && declaration.id)
        return this.itemsOf(declaration);
      return declaration.type === 'Identifier' ? [] : [this.item(declaration, ['export default'])];
    }
    if (node.type === 'VariableDeclaration')
      return node.declarations.map((each): Item => {
        const own = this.item(
          each,
          namesIn(each.id).map(({ name }) => name),
        );
        return {
          ...own,
          form: `${node.kind} ${own.form}`,
          kind: node.kind === 'const' && each.init && isFunction(bare(each.init)) ? 'function' : undefined,
        };
      });
    if (isClass(node) && node.id) return this.ofClass(node, node.id.name);
    if (node.type === 'FunctionDeclaration' && node.id)
      return [{ ...this.item(node, [node.id.name]), kind: 'function' }];
    const assignment =
      node.type === 'ExpressionStatement' && node.expression.type === 'AssignmentExpression'
        ? node.expression
        : undefined;
    const exported = assignment?.operator === '=' ? exportedName(script, assignment.left) : undefined;
    if (assignment && exported !== undefined) return this.ofCommonJs(node, exported, bare(assignment.right));
    if (
      node.type === 'IfStatement' &&
      !node.alternate &&
      /^require\.main\s*===?\s*module$/.test(script.text(node.test))
    )
      return [];
    const declared = script.scopes
      .declaredIn(script.tree.program)
      .filter(({ declarations }) => declarations.some(({ id }) => node.start <= id.start && id.end <= node.end));
    return [this.item(node, 'directive' in node && node.directive ? [EVERYTHING] : declared.map(({ name }) => name))];
  }

  exports(): Item[] {
    const { script } = this;
    return [...exportsOf(script)].flatMap(([name, found]): Item[] => {
      if (!('node' in found)) return [this.link(script.tree.program, `export ${name}`, found.specifier, found.name)];
      const isValue =
        found.node.type === 'Identifier' && script.scopes.lookUp(found.node.name, found.node).kind !== 'global';
      return isValue && found.node.type === 'Identifier'
        ? [{ ...this.alias(found.node, name, found.node.name), declares: [`export ${name}`] }]
        : [];
    });
  }
}

export const itemsOf: (script: Script) => Item[] = perScript((script): Item[] => {
  const reader = new Reader(script);
  const items = [...script.tree.program.body.flatMap((node) => reader.itemsOf(node)), ...reader.exports()];
  // What the file reads through its own exports may be any of them.
  return items.map((item) =>
    item.mentions.some((name) => name === 'exports' || name === 'module') ? { ...item, mentions: [EVERYTHING] } : item,
  );
});
