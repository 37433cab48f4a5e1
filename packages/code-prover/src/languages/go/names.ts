import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { ifSupported, Unsupported } from '../../ir/unsupported.js';
import { constantOf } from '../compiled/arithmetic.js';
import { descendantsOf, type File, type Node, part } from '../compiled/file.js';
import { Flow } from '../compiled/flow.js';
import type { CompiledUnit } from '../compiled/front-end.js';
import { resolver } from '../compiled/memo.js';
import { arrayType, type HostType, structType } from '../compiled/types.js';
import { arrayLength } from '../compiled/values.js';
import { Expressions } from './expressions.js';
import { DURATION } from './library.js';
import { constant, predeclaredType, type Value } from './numbers.js';

export const specsOf = (declaration: Node): Node[] =>
  childrenOf(declaration).flatMap((spec) => (spec.type.endsWith('_list') ? childrenOf(spec) : spec));
export const listIn = (node: Node, field: string): Node[] =>
  childrenOf(node, field).flatMap((list) => (list.type === 'expression_list' ? childrenOf(list) : list));

export const bodyOf = (node: Node): Node[] =>
  childrenOf(node)
    .filter(({ type }) => type === 'statement_list')
    .flatMap((list) => childrenOf(list));

/** The name that each import has in the file, with its path. */
export function importsOf({ tree }: File): Map<string, string> {
  const specs = childrenOf(tree.root)
    .filter(({ type }) => type === 'import_declaration')
    .flatMap(specsOf);
  const pathOf = (spec: Node): string => part(spec, 'path').text.slice(1, -1);
  return new Map(specs.map((spec) => [childOf(spec, 'name')?.text ?? pathOf(spec).replace(/.*\//, ''), pathOf(spec)]));
}

/** The constant `name` of a `const` declaration. A line without values repeats the last one that has some. */
export function constantIn(declaration: Node, name: string, expressionsFor: (iota: Value) => Expressions): Value {
  const specs = specsOf(declaration);
  const placeIn = (spec: Node): number => childrenOf(spec, 'name').findIndex(({ text }) => text === name);
  const line = specs.findIndex((spec) => placeIn(spec) >= 0);
  const source = specs.slice(0, line + 1).findLast((spec) => childOf(spec, 'value')) as Node;
  const [expressions, type] = [expressionsFor(constant(BigInt(line))), childOf(source, 'type')];
  const value = listIn(source, 'value')[placeIn(specs[line] as Node)] as Node;
  return type ? expressions.as(value, expressions.typeOf(type)) : expressions.lower(value);
}

/** What a file declares at its top level. */
export class Names {
  readonly imports: Map<string, string>;
  /** With `isCaught`, the function gives its error as a last result, and does not reject. */
  readonly functions = new Map<string, (isCaught?: boolean) => CompiledUnit>();
  private readonly declared = new Map<string, { declaration: Node; spec: Node }>();

  constructor(readonly file: File) {
    this.imports = importsOf(file);
    for (const declaration of childrenOf(file.tree.root).filter(({ type }) =>
      /^(?:const|var|type)_declaration$/.test(type),
    ))
      for (const spec of specsOf(declaration))
        for (const { text } of childrenOf(spec, 'name')) this.declared.set(text, { declaration, spec });
  }

  /** Whether the name is not the predeclared one. */
  declares(name: string): boolean {
    return this.declared.has(name) || this.functions.has(name) || this.imports.has(name) || this.imports.has('.');
  }

  readonly constant = resolver((name: string): Value | undefined => {
    const { declaration } = this.declared.get(name) ?? {};
    if (declaration?.type === 'var_declaration')
      throw new Unsupported(
        `the package variable ${name}`,
        undefined,
        'make it a const, a local variable or a parameter',
      );
    return declaration?.type === 'const_declaration'
      ? constantIn(declaration, name, (iota) => new Expressions(new Flow(this.file), this, iota))
      : undefined;
  });

  /** Whether anything of this name is assigned or has its address taken. */
  private mayChange(name: string): boolean {
    return descendantsOf(this.file.tree.root).some((node) => {
      const isAssignment = node.children.some(({ type }) => type === '=');
      const targets = isAssignment ? listIn(node, 'left') : node.text[0] === '&' ? childrenOf(node, 'operand') : [];
      return targets.some(({ text }) => text.replace(/[\s()]/g, '') === name);
    });
  }

  /** The value of a package variable that this file leaves alone. */
  initialOf(name: string): Node | undefined {
    const { spec } = this.declared.get(name) ?? {};
    return spec?.type === 'var_spec' && !this.mayChange(name)
      ? listIn(spec, 'value')[childrenOf(spec, 'name').findIndex(({ text }) => text === name)]
      : undefined;
  }

  readonly namedType = resolver((name: string): HostType | undefined => {
    const { declaration, spec } = this.declared.get(name) ?? {};
    if (declaration?.type !== 'type_declaration' || !spec)
      return this.declares(name) ? undefined : predeclaredType(name);
    const type = new Expressions(new Flow(this.file), this).typeOf(part(spec, 'type'));
    const members = this.membersOf(name);
    return spec.type === 'type_alias' ? type : { ...type, name, ...{ members } };
  });

  /** The constants of a type that `iota` numbers, each with what decides its value. */
  private membersOf(type: string): Map<string, string> {
    const groups = childrenOf(this.file.tree.root).filter((node) => node.type === 'const_declaration');
    return new Map(
      groups.map(specsOf).flatMap((specs) =>
        specs.flatMap((spec, line) => {
          const { text = '' } = specs.slice(0, line + 1).findLast((each) => childOf(each, 'value')) ?? {};
          const [name, words] = [part(spec, 'name').text, text.match(/\w+|\S/g)?.slice(1) ?? []];
          return name !== '_' && words.includes(type) && words.includes('iota') ? [[name, `${line} ${words}`]] : [];
        }),
      ),
    );
  }

  /** A struct of this file, with only those fields whose types are in the subset. */
  partialType({ text: name }: Node, expressions: Expressions): HostType | undefined {
    const { spec } = this.declared.get(name) ?? {};
    const struct = spec?.type === 'type_spec' && !childOf(spec, 'type_parameters') ? part(spec, 'type') : undefined;
    if (struct?.type !== 'struct_type') return undefined;
    const fields = childrenOf(childrenOf(struct)[0] as Node).flatMap((field) => {
      const type = ifSupported(() => this.typeOf(part(field, 'type'), expressions));
      return childrenOf(field, 'name').flatMap(({ text }) => (type && text !== '_' ? [[text, type] as const] : []));
    });
    return structType(name, new Map(fields));
  }

  typeOf(node: Node, expressions: Expressions): HostType {
    const of = (owner: Node, field: string): HostType => this.typeOf(part(owner, field), expressions);
    if (node.type === 'slice_type') return arrayType(node.text, of(node, 'element'));
    if (node.type === 'array_type') {
      const [element, length] = [
        of(node, 'element'),
        arrayLength(constantOf(expressions.lower(part(node, 'length')).expr)),
      ];
      return arrayType(`[${length}]${element.name}`, element, length);
    }
    if (
      node.type === 'qualified_type' &&
      `${this.imports.get(part(node, 'package').text)}.${part(node, 'name').text}` === DURATION.name
    )
      return DURATION;
    if (node.type !== 'struct_type')
      return (
        (node.type === 'type_identifier' && this.namedType(node.text)) ||
        this.file.refuse(node, node.type === 'pointer_type' ? 'a pointer' : `the type ${node.text}`)
      );
    const fields = childrenOf(childrenOf(node)[0] as Node).flatMap((field) =>
      childOf(field, 'name')
        ? childrenOf(field, 'name').map(({ text }) => [text, of(field, 'type')] as const)
        : this.file.refuse(field, 'an embedded field'),
    );
    // `==` skips them.
    if (fields.some(([name]) => name === '_')) this.file.refuse(node, 'a blank field');
    return structType(node.text, new Map(fields));
  }
}
