import type { Node } from '../../compiled/file.js';
import type { Definition } from '../../compiled/front-end.js';
import type { HostType, Typed } from '../../compiled/types.js';
import { child, nameOf, parts } from '../syntax/nodes.js';

/** What a name means at compile time. */
export type Entity =
  | { kind: 'value'; value: Typed }
  | { kind: 'type'; type: HostType }
  | { kind: 'container'; container: Container }
  | { kind: 'function'; definition: ZigFunction }
  /** A path into the standard library, such as `std.math.maxInt`. */
  | { kind: 'library'; path: string };

export interface ZigFunction extends Definition {
  owner: Container;
}

/** The file, or a struct, enum, union or opaque type in it. */
export class Container {
  readonly declarations = new Map<string, Node>();
  readonly fields: Node[];

  constructor(
    readonly node: Node,
    /** How the file's top level names it. The file's own is empty, and one that it cannot name has none. */
    readonly path: string | undefined,
    readonly parent?: Container,
  ) {
    const members = parts(node, 'member');
    this.fields = members.filter(({ type }) => type === 'field');
    for (const member of members.filter(({ type }) => type === 'function' || type === 'declaration')) {
      const name = child(child(member, 'target') ?? member, 'name');
      if (name) this.declarations.set(nameOf(name), member);
    }
  }

  get typeName(): string {
    return this.path === '' ? '@This()' : (this.path ?? `an unnamed ${this.node.type} (${this.node.start})`);
  }

  pathOf(name: string): string | undefined {
    return this.path === undefined ? undefined : this.path ? `${this.path}.${name}` : name;
  }

  /** The innermost container that declares the name. */
  declaring(name: string): Container | undefined {
    return this.declarations.has(name) ? this : this.parent?.declaring(name);
  }
}
