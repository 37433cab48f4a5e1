import path from 'node:path';
import { childOf, type Parse } from '@isl-lang/source-syntax/tree-sitter';
import { literal } from '../../ir/build.js';
import type { Expr } from '../../ir/program.js';
import { Unsupported } from '../../ir/unsupported.js';
import { constantOf } from '../compiled/arithmetic.js';
import { descendantsOf, type File, type Node, part } from '../compiled/file.js';
import { CompiledUnit, type Definition, type Reading } from '../compiled/front-end.js';
import { TEST_ATTRIBUTE } from '../compiled/pieces.js';
import { RustFunction } from './function.js';
import { lowerConstant } from './lower/context.js';
import { constantAt } from './lower/paths.js';
import { checkAttributes } from './source/attributes.js';
import { type Item, Scope } from './source/scope.js';
import { ATTRIBUTES, attributed, segmentsOf } from './source/syntax.js';
import { type Setting, settingOf, typeOf } from './types/annotations.js';
import { type RustType, typed, type Value } from './types/types.js';

export function traitOf(owner: Item | undefined): string | undefined {
  return owner && childOf(owner.node, 'trait')?.text.replace(/<.*/s, '').replace(/.*::/s, '');
}

/** What one file declares. */
export class Crate implements Reading {
  readonly definitions: RustFunction[] = [];
  readonly root: Scope;
  /** At any depth, with the members of each `impl` and trait. */
  readonly items: Item[] = [];
  /** Those that declare or import something. */
  readonly blocks = new Map<Node, Scope>();
  private readonly constants = new Map<Item, Value>();
  private readonly catching = new Map<Item, CompiledUnit>();
  private readonly unfinished = new Set<Item>();

  constructor(
    readonly file: File,
    readonly parse: Parse,
    private readonly unitOf: (definition: Definition) => CompiledUnit,
  ) {
    const { root } = file.tree;
    const hasMain = root.children.some((node) => node.type === 'function_item' && part(node, 'name').text === 'main');
    this.root = new Scope(root, [], hasMain || path.basename(file.source.file) === 'lib.rs');
    for (const item of this.root.items) this.add(item);
  }

  private add(item: Item): void {
    const { node, scope, attributes } = item;
    const body = childOf(node, 'body');
    this.items.push(item);
    for (const inner of scope.modules.get(node)?.items ?? []) this.add(inner);
    if (body && (node.type === 'impl_item' || node.type === 'trait_item'))
      for (const member of attributed(body)) {
        const name = childOf(member.node, 'name')?.text ?? '';
        this.add({ node: member.node, name, scope, owner: item, attributes: [...attributes, ...member.attributes] });
      }
    // A test is no part of the program.
    if (node.type !== 'function_item' || !body || attributes.some(({ text }) => TEST_ATTRIBUTE.test(text))) return;
    this.definitions.push(new RustFunction(this, item));
    this.addBlocks(body, scope, attributes);
  }

  private addBlocks(node: Node, outer: Scope, attributes: readonly Node[]): void {
    const declares = ({ type }: Node): boolean =>
      /(?<!attribute)_item$|^(?:use_declaration|macro_definition)$/.test(type);
    const scope = node.type === 'block' && node.children.some(declares) ? outer.block(node, attributes) : outer;
    if (scope !== outer) this.blocks.set(node, scope);
    for (const item of scope === outer ? [] : scope.items) this.add(item);
    for (const child of node.children) if (!declares(child)) this.addBlocks(child, scope, attributes);
  }

  /** Names are compared as text, but `r#x` is `x`. */
  checkSpellings(): void {
    if (!this.file.source.text.includes('r#')) return;
    const names = descendantsOf(this.file.tree.root).filter(({ type }) => type.endsWith('identifier'));
    const spellings = new Set(names.map(({ text }) => text));
    const raw = names.find(({ text }) => text.startsWith('r#') && spellings.has(text.slice(2)));
    if (raw) this.file.refuse(raw, `${raw.text}, which is also written without r#`, 'spell it one way');
  }

  withoutCycle<Result>(item: Item, read: () => Result): Result {
    if (this.unfinished.has(item)) throw new Unsupported(`${item.name}, which is defined by itself`);
    this.unfinished.add(item);
    try {
      return read();
    } finally {
      this.unfinished.delete(item);
    }
  }

  /** The struct or the enum that an `impl` is for. */
  subjectOf({ node, scope }: Item, depth = 0): Item | undefined {
    const type = childOf(node, 'type');
    const name = type?.type === 'generic_type' ? part(type, 'type') : type;
    const found = name?.type.endsWith('type_identifier') ? scope.resolve(segmentsOf(name), 'type') : undefined;
    if (found?.kind !== 'item') return undefined;
    return found.item.node.type === 'type_item' && depth < 16 ? this.subjectOf(found.item, depth + 1) : found.item;
  }

  implements(type: Item, trait: string): boolean {
    return this.items.some((item) => traitOf(item) === trait && this.subjectOf(item) === type);
  }

  memberOf(type: Item, name: string): Item | undefined {
    const [member, other] = this.items.filter(
      (item) => item.name === name && item.owner?.node.type === 'impl_item' && this.subjectOf(item.owner) === type,
    );
    if (other) throw new Unsupported(`${type.name}::${name}, which is defined twice`);
    return member;
  }

  /** Whether a trait of this file has such a method, which may then win over the one that was found. */
  isTraitMethod(name: string): boolean {
    return this.items.some((item) => item.name === name && item.owner?.node.type === 'trait_item');
  }

  hasMacro(name: string): boolean {
    return this.items.some((item) => item.name === name && item.node.type === 'macro_definition');
  }

  unit(item: Item): CompiledUnit {
    checkAttributes(item.attributes.filter(({ text }) => TEST_ATTRIBUTE.test(text)));
    return this.unitOf(this.definitions.find((each) => each.item === item) as Definition);
  }

  /** The same function for a caller that looks at its `Result`. It returns an `Err` and does not reject. */
  catchingUnit(item: Item): CompiledUnit {
    const unit =
      this.catching.get(item) ??
      new CompiledUnit(this.file, new RustFunction(this, item, true), ATTRIBUTES, (name) => this.constant(name));
    this.catching.set(item, unit);
    return unit;
  }

  valueOf(item: Item): Value {
    const { node, name } = item;
    checkAttributes([...item.attributes, ...descendantsOf(node).filter(({ type }) => type === 'attribute_item')]);
    if (node.children.some(({ type }) => type === 'mutable_specifier'))
      throw new Unsupported(`the mutable static ${name}`, undefined, 'pass its value as a parameter');
    const value =
      this.constants.get(item) ??
      this.withoutCycle(item, (): Value => {
        const setting = settingOf(this, item);
        const type = typeOf(setting, part(node, 'type'));
        const expr = lowerConstant(setting, part(node, 'value'), type);
        const scalar = constantOf(expr);
        return typed(scalar === undefined || type.kind === 'optional' ? expr : literal(scalar), type);
      });
    this.constants.set(item, value);
    return value;
  }

  integer(setting: Setting, node: Node, type: RustType): bigint {
    const value = constantOf(lowerConstant(setting, node, type));
    return typeof value === 'bigint' ? value : this.file.refuse(node, `${node.text} as a constant`);
  }

  readonly constant = (name: string): Expr | undefined =>
    constantAt({ crate: this, scope: this.root }, name.split('.'))?.expr;
}
