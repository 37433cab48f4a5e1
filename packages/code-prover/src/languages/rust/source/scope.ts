import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { Unsupported } from '../../../ir/unsupported.js';
import { type Node, part } from '../../compiled/file.js';
import { attributed, hasChild, segmentsOf } from './syntax.js';

export interface Item {
  node: Node;
  name: string;
  scope: Scope;
  /** With those of the modules and the `impl` around it. */
  attributes: readonly Node[];
  /** The `impl` or the trait that holds it. */
  owner?: Item;
}

export type Entity =
  | { kind: 'item'; item: Item }
  /** A variant, or an associated function or constant. */
  | { kind: 'member'; owner: Item; name: string }
  /** Not of this file. What the prelude has goes by its bare name. */
  | { kind: 'outside'; path: string };

export type Space = 'type' | 'value';

const VALUES = ['function_item', 'const_item', 'static_item', 'struct_item', 'function_signature_item'];
const TYPES = ['struct_item', 'enum_item', 'union_item', 'type_item', 'trait_item', 'mod_item'];
const PRELUDE = /^std::(?:primitive::|option::|result::|vec::|(?=[iuf](?:\d+|size)\b))/;
const GLOBBED: Record<string, string[]> = {
  'std::cmp': ['min', 'max', 'Ordering'],
  'std::cmp::Ordering': ['Less', 'Equal', 'Greater'],
};

function outside(segments: readonly string[]): Entity {
  const path = segments.join('::').replace(/^(?:::)?(?:std|core|alloc)\b/, 'std');
  return { kind: 'outside', path: path.replace(PRELUDE, '').replace(/^(?:Option|Result)::(?=[A-Z])/, '') };
}

export function variantsOf({ node }: Item): Node[] {
  return node.type === 'enum_item' ? childrenOf(part(node, 'body')).filter(({ type }) => type === 'enum_variant') : [];
}

/** The items and imports of a module or a block. */
export class Scope {
  readonly items: Item[] = [];
  readonly modules = new Map<Node, Scope>();
  private readonly imports: { name: string; path: string[]; isConditional: boolean }[] = [];
  private readonly pending = new Set<string>();

  /** `path` leads here from the top of the file. A block has none. */
  constructor(
    readonly node: Node,
    readonly path: readonly string[] | undefined,
    private readonly isInCrateRoot: boolean,
    readonly parent?: Scope,
    inherited: readonly Node[] = [],
  ) {
    for (const { node: child, attributes: own } of attributed(node)) {
      const attributes = [...inherited, ...own];
      const isConditional = own.some(({ text }) => /\bcfg\b/.test(text));
      if (child.type === 'use_declaration') this.addImports(part(child, 'argument'), [], isConditional);
      if (child.type === 'extern_crate_declaration' && childOf(child, 'alias'))
        this.imports.push({ name: part(child, 'alias').text, path: ['', part(child, 'name').text], isConditional });
      if (!/_item$|^macro_definition$/.test(child.type)) continue;
      const name = childOf(child, 'name')?.text ?? '';
      this.items.push({ node: child, name, scope: this, attributes });
      const body = child.type === 'mod_item' && childOf(child, 'body');
      if (body) this.modules.set(child, new Scope(body, [...(path ?? []), name], isInCrateRoot, this, attributes));
    }
  }

  block(node: Node, inherited: readonly Node[]): Scope {
    return new Scope(node, undefined, this.isInCrateRoot, this, inherited);
  }

  private addImports(node: Node, prefix: string[], isConditional: boolean): void {
    const pathTo = (end?: Node): string[] => [...prefix, ...(end ? segmentsOf(end) : [])];
    if (node.type === 'use_list') for (const each of childrenOf(node)) this.addImports(each, prefix, isConditional);
    else if (node.type === 'scoped_use_list')
      this.addImports(part(node, 'list'), pathTo(childOf(node, 'path')), isConditional);
    else if (node.type === 'use_wildcard')
      this.imports.push({ name: '*', path: pathTo(childrenOf(node)[0]), isConditional });
    else {
      const path = pathTo(node.type === 'use_as_clause' ? part(node, 'path') : node);
      if (path.length > 1 && path.at(-1) === 'self') path.pop();
      this.imports.push({ name: childOf(node, 'alias')?.text ?? (path.at(-1) as string), path, isConditional });
    }
  }

  get names(): string[] {
    return [...this.items, ...this.imports].map(({ name }) => name);
  }

  private get module(): Scope {
    return this.path || !this.parent ? this : this.parent.module;
  }

  private get ancestors(): Scope[] {
    return [this, ...(this.parent?.ancestors ?? [])];
  }

  /** Whether a macro of that name may be another than the standard library's. */
  importsMacro(name: string): boolean {
    const isForeign = ({ path }: { path: string[] }): boolean => !/^(?:std|core|alloc)$/.test(path[0] ?? '');
    return this.ancestors.some(({ imports }) => imports.some((each) => each.name === name && isForeign(each)));
  }

  private imported(name: string, space: Space, asker: Scope): Entity | undefined {
    const through = (wanted: string): (Entity | undefined)[] =>
      this.imports
        .filter((each) => each.name === wanted)
        .map(({ path, isConditional }): Entity | undefined => {
          const found = wanted === '*' ? this.globbed(path, name, space, asker) : this.resolve(path, space);
          if (found && isConditional) throw new Unsupported(`${name}, whose import depends on #[cfg]`);
          return found;
        });
    return through(name).find(Boolean) ?? through('*').find(Boolean);
  }

  private globbed(path: string[], name: string, space: Space, asker: Scope): Entity | undefined {
    // The path of one glob is not looked up through the others, which would try them in every order.
    if (this.pending.has('*')) return undefined;
    const source = this.during('*', () => this.resolve(path, 'type'));
    if (source?.kind === 'outside' && Object.hasOwn(GLOBBED, source.path))
      return GLOBBED[source.path]?.includes(name) ? outside([source.path, name]) : undefined;
    if (source?.kind === 'item' && source.item.node.type === 'enum_item') {
      const isVariant = variantsOf(source.item).some((variant) => part(variant, 'name').text === name);
      return isVariant ? { kind: 'member', owner: source.item, name } : undefined;
    }
    const module = source?.kind === 'item' && moduleOf(source.item);
    // In a block, it would hide the file's own items.
    if (!module && !this.path) throw new Unsupported(`the import of all of ${path.join('::')} inside a function`);
    const found = module ? module.own(name, space, asker) : undefined;
    const isHidden =
      found?.kind === 'item' &&
      !hasChild(found.item.node, 'visibility_modifier') &&
      !asker.ancestors.includes(found.item.scope);
    return isHidden ? undefined : found;
  }

  own(name: string, space: Space, asker: Scope = this): Entity | undefined {
    const kinds = space === 'type' ? TYPES : VALUES;
    const [item, other] = this.items.filter((each) => each.name === name && kinds.includes(each.node.type));
    if (other) throw new Unsupported(`${name}, which is defined twice`);
    if (item) return { kind: 'item', item };
    // Imports may form a cycle.
    const key = `${space} ${name}`;
    return this.pending.has(key) ? undefined : this.during(key, () => this.imported(name, space, asker));
  }

  private during(key: string, find: () => Entity | undefined): Entity | undefined {
    this.pending.add(key);
    try {
      return find();
    } finally {
      this.pending.delete(key);
    }
  }

  private lookup(name: string, space: Space): Entity | undefined {
    const named = (scope?: Scope): Entity | undefined =>
      scope && { kind: 'item', item: { node: scope.node, name, scope, attributes: [] } };
    if (name === 'self') return named(this.module);
    if (name === 'super') return named(this.module.parent?.module);
    if (name === 'crate') return named(this.isInCrateRoot ? this.ancestors.at(-1) : undefined);
    return this.own(name, space) ?? (this.path ? undefined : this.parent?.lookup(name, space));
  }

  resolve(segments: readonly string[], space: Space): Entity | undefined {
    const spaceAt = (at: number): Space => (at === segments.length - 1 ? space : 'type');
    const [first = '', ...rest] = segments;
    let found: Entity | undefined = this.lookup(first, spaceAt(0)) ?? outside([first]);
    for (const [at, name] of rest.entries()) {
      if (found?.kind === 'outside') return outside([found.path, ...rest.slice(at)]);
      if (found?.kind !== 'item') return undefined;
      const module = moduleOf(found.item);
      if (module) found = name === 'super' ? module.lookup(name, 'type') : module.own(name, spaceAt(at + 1));
      else if (found.item.node.type === 'mod_item') return { kind: 'outside', path: `self::${segments.join('::')}` };
      else found = { kind: 'member', owner: found.item, name };
    }
    return found;
  }
}

function moduleOf({ node, scope }: Item): Scope | undefined {
  return node === scope.node ? scope : scope.modules.get(node);
}
