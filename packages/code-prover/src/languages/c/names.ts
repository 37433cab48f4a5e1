import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { literal } from '../../ir/build.js';
import { at, Unsupported } from '../../ir/unsupported.js';
import { constantOf } from '../compiled/arithmetic.js';
import { descendantsOf, type File, type Node, part } from '../compiled/file.js';
import { Flow } from '../compiled/flow.js';
import type { CompiledUnit } from '../compiled/front-end.js';
import { resolver } from '../compiled/memo.js';
import { arrayType, type HostType, rangeOf, structType, type Typed } from '../compiled/types.js';
import { arrayLength } from '../compiled/values.js';
import { Expressions } from './expressions.js';
import { BOOL, DOUBLE, INT, sized, standardConstant, standardInt, VOID } from './numbers.js';
import { hasWord, nameIn, type TopLevel } from './top-level.js';

const PLAIN = new Map([
  ['bool', BOOL],
  ['_Bool', BOOL],
  ['double', DOUBLE],
  ['void', VOID],
]);

function sizedType({ text }: Node): HostType {
  const words = text.split(/\s+/).filter((word) => word !== 'const');
  if (words.some((word) => !/^(?:signed|unsigned|char|short|int|long)$/.test(word)))
    throw new Unsupported(`the type ${text}`);
  return sized(
    words.includes('char') ? 8 : words.includes('short') ? 16 : words.includes('long') ? 64 : 32,
    !words.includes('unsigned'),
  );
}

/** The types, constants and functions of a file. */
export class Names {
  readonly file: File;
  readonly functions = new Map<string, () => CompiledUnit>();

  constructor(readonly top: TopLevel) {
    this.file = top.file;
  }

  /** Sees no local variable. */
  get expressions(): Expressions {
    return new Expressions(new Flow(this.file), this);
  }

  private get specifiers(): Node[] {
    return this.top.nodes
      .filter(({ type }) => type !== 'function_definition')
      .flatMap((node) => [node, ...childrenOf(node, 'type')]);
  }

  /** Finds a declaration at the top level, and refuses one that only some builds have. */
  private declarationOf(kind: string, name: string): { node: Node; declarator: Node } | undefined {
    const isConditional = ({ type }: Node): boolean => type.startsWith('preproc_if') || type.startsWith('preproc_el');
    const candidates = (nodes: Node[]): Node[] =>
      nodes.flatMap((node) => (isConditional(node) ? candidates(childrenOf(node)) : node));
    const all = candidates(childrenOf(this.file.tree.root))
      .filter(({ type }) => type === kind)
      .flatMap((node) =>
        childrenOf(node, 'declarator')
          .filter((each) => nameIn(each) === name)
          .map((declarator) => ({ node, declarator })),
      );
    if (all.some(({ node }) => !this.top.nodes.includes(node)))
      throw new Unsupported(`${name}, which is declared inside an #if`);
    const found = all.find(({ declarator }) => childOf(declarator, 'value')) ?? all[0];
    if (found) this.top.checkMacrosIn(found.node);
    return found;
  }

  readonly namedType = resolver((name: string): HostType => {
    const tagged = this.specifiers.find(
      (node) => childOf(node, 'body') && `${node.children[0]?.text} ${childOf(node, 'name')?.text}` === name,
    );
    if (tagged) return this.bodyType(tagged, name);
    const { node, declarator } = this.declarationOf('type_definition', name) ?? {};
    const type = node && declarator ? this.declared(node, declarator, name) : (PLAIN.get(name) ?? standardInt(name));
    if (type) return type;
    throw new Unsupported(
      `the type ${name}`,
      undefined,
      name === 'float' ? 'use double' : 'use integers, double, bool, and the structs, enums and typedefs of this file',
    );
  });

  isTypedef(name: string): boolean {
    return !this.top.isMacro(name) && this.declarationOf('type_definition', name) !== undefined;
  }

  private enumerators(specifier: Node, upTo?: string): bigint[] {
    this.top.checkMacrosIn(specifier);
    const values: bigint[] = [];
    for (const member of childrenOf(part(specifier, 'body'))) {
      const written = member.type === 'enumerator' ? childOf(member, 'value') : this.file.refuse(member);
      const value = written ? constantOf(this.expressions.lower(written).expr) : (values.at(-1) ?? -1n) + 1n;
      if (typeof value !== 'bigint' || value < rangeOf(INT).min || value > rangeOf(INT).max)
        this.file.refuse(member, 'an enumerator that is no int');
      values.push(value);
      if (part(member, 'name').text === upTo) break;
    }
    return values;
  }

  private bodyType(specifier: Node, name: string): HostType {
    this.top.checkMacrosIn(specifier);
    if (specifier.type === 'enum_specifier' && !childOf(specifier, 'underlying_type')) {
      // It may make the type narrower.
      const attribute = specifier.children.find(({ type }) => type.includes('attribute'));
      if (attribute) this.file.refuse(attribute, attribute.text);
      const oneOf = this.enumerators(specifier);
      const type = sized(
        32,
        oneOf.some((value) => value < 0n),
      );
      const members = new Map(
        childrenOf(part(specifier, 'body')).map((each, at) => [part(each, 'name').text, oneOf[at]]),
      );
      return { ...type, ir: { ...type.ir, oneOf } as HostType['ir'], ...{ members } };
    }
    if (specifier.type !== 'struct_specifier') this.file.refuse(specifier, `the type ${name}`);
    const fields = childrenOf(part(specifier, 'body')).flatMap((field) => {
      const isPlain =
        field.type === 'field_declaration' &&
        childOf(field, 'declarator') &&
        !field.children.some(({ type }) => type === 'bitfield_clause');
      return isPlain
        ? childrenOf(field, 'declarator').map((each) => [nameIn(each), this.declared(field, each)] as const)
        : this.file.refuse(field, 'a bit-field or an unnamed member');
    });
    if (fields.some(([, type]) => type.kind === 'array' && type.length === undefined))
      this.file.refuse(specifier, 'a flexible array member');
    return structType(name, new Map(fields));
  }

  /** The type of a declaration or of a cast, before its declarator. `alias` names a struct that has no tag. */
  baseType(declaration: Node, alias?: string): HostType {
    const specifier = part(declaration, 'type');
    const odd = declaration.children.find(
      ({ type, text }) => /attribute|alignas/.test(type) || /^(?:volatile|_Atomic)$/.test(text),
    );
    if (odd) this.file.refuse(odd, odd.text);
    return at(this.file.siteOf(specifier), (): HostType => {
      if (specifier.type === 'sized_type_specifier') return sizedType(specifier);
      if (!specifier.type.endsWith('_specifier')) return this.namedType(specifier.text);
      const tag = childOf(specifier, 'name');
      if (childOf(specifier, 'body') && !this.specifiers.includes(specifier))
        this.file.refuse(specifier, 'a type that is defined in place');
      return tag
        ? this.namedType(`${specifier.children[0]?.text} ${tag.text}`)
        : alias
          ? this.bodyType(specifier, alias)
          : this.file.refuse(specifier, 'a type without a name');
    });
  }

  /** An array whose size is not written has no length. */
  declared(declaration: Node, declarator: Node | undefined, alias?: string, expressions = this.expressions): HostType {
    let type = this.baseType(declaration, alias);
    for (
      let node = declarator;
      node && !/identifier$|^primitive_type$/.test(node.type);
      node = childOf(node, 'declarator')
    ) {
      if (node.type === 'init_declarator') continue;
      if (node.type !== 'array_declarator') this.file.refuse(node, /pointer/.test(node.type) ? 'a pointer' : undefined);
      const size = childOf(node, 'size');
      type = arrayType(
        `${type.name}[${size?.text ?? ''}]`,
        type,
        size && at(this.file.siteOf(size), () => arrayLength(constantOf(expressions.lower(size).expr))),
      );
    }
    return type;
  }

  /** An enumerator, a `const` variable or a limit. */
  readonly constant = resolver((name: string): Typed | undefined => {
    const owner = this.specifiers.find(
      (node) =>
        node.type === 'enum_specifier' &&
        descendantsOf(node).some((each) => each.type === 'enumerator' && part(each, 'name').text === name),
    );
    if (owner) return { type: INT, expr: literal(this.enumerators(owner, name).at(-1) as bigint) };
    const { node, declarator } = this.declarationOf('declaration', name) ?? {};
    if (!node || !declarator) return standardConstant(name);
    const value = childOf(declarator, 'value');
    if (!value || !hasWord(node, 'const'))
      throw new Unsupported(`the global variable ${name}`, undefined, 'make it const, or pass it as a parameter');
    return this.expressions.initial(value, this.declared(node, declarator));
  });
}
