import { at, Unsupported } from '../../../ir/unsupported.js';
import { type File, type Node, part } from '../../compiled/file.js';
import { Flow } from '../../compiled/flow.js';
import type { CompiledUnit, Definition } from '../../compiled/front-end.js';
import { Memo } from '../../compiled/memo.js';
import type { HostType, Typed } from '../../compiled/types.js';
import { Body } from '../lower/body.js';
import { lowerFunction } from '../lower/functions.js';
import { child, hasModifier, nameOf } from '../syntax/nodes.js';
import { constant, ERROR } from '../values/types.js';
import { declaredEntity } from './comptime.js';
import { Container, type Entity, type ZigFunction } from './container.js';
import { containerType, signatureOf } from './declared-types.js';

const CONTAINERS = ['struct', 'enum', 'union', 'opaque'];

/** The declarations of one file. Like Zig, it looks at each only once that is used. */
export class ZigModule {
  readonly functions = new Map<Node, ZigFunction>();
  readonly containers = new Map<Node, Container>();
  private readonly owners = new Map<string, Container>();
  private readonly entities = new Memo<Node, Entity>();
  private readonly types = new Memo<Container, HostType>();
  private readonly errors: string[] = [];

  constructor(
    readonly file: File,
    readonly unitOf: (definition: Definition) => CompiledUnit,
  ) {
    this.enter(file.tree.root, '');
  }

  private enter(node: Node, path: string | undefined, parent?: Container): Container {
    const container = new Container(node, path, parent);
    this.containers.set(node, container);
    // A test is no part of the program.
    for (const member of node.children.filter(({ type }) => type !== 'test')) {
      const value = member.type === 'declaration' ? child(member, 'value') : undefined;
      if (member.type === 'function' && child(member, 'name')) this.define(member, container);
      if (value && CONTAINERS.includes(value.type))
        this.enter(value, container.pathOf(part(part(member, 'target'), 'name').text), container);
      else this.search(member, container);
    }
    return container;
  }

  private search(node: Node, around: Container): void {
    if (CONTAINERS.includes(node.type)) this.enter(node, undefined, around);
    else for (const inner of node.children) this.search(inner, around);
  }

  private define(node: Node, owner: Container): void {
    const name = part(node, 'name');
    // `isl diff` matches functions by this name, so it must not hold their place.
    const qualifiedName = owner.pathOf(name.text) ?? `an unnamed ${owner.node.type}.${name.text}`;
    const definition: ZigFunction = {
      ...{ name: nameOf(name), qualifiedName },
      ...{ node, owner, body: child(node, 'body') },
      signature: () => signatureOf(this.scopeIn(owner), definition),
      lower: (flow) => lowerFunction(new Body(this, owner, flow), definition),
    };
    this.functions.set(node, definition);
  }

  /** For what is evaluated outside any function. */
  scopeIn(container: Container): Body {
    return new Body(this, container, new Flow(this.file));
  }

  member(container: Container, name: string): Entity | undefined {
    const node = container.declarations.get(name);
    const definition = node && this.functions.get(node);
    if (!node || definition) return definition && { kind: 'function', definition };
    const [target, value] = [part(node, 'target'), child(node, 'value')];
    if (!value || hasModifier(target, 'var'))
      throw new Unsupported(
        `the mutable outer variable ${name}`,
        undefined,
        'pass it as a parameter, or make it const',
      );
    return this.entities.get(node, name, () =>
      at(this.file.siteOf(node), () => declaredEntity(this.scopeIn(container), child(target, 'type'), value)),
    );
  }

  typeOf(container: Container): HostType {
    const type = this.types.get(container, container.typeName, () => containerType(this.scopeIn(container)));
    this.owners.set(type.name, container);
    return type;
  }

  containerOf(type: HostType): Container | undefined {
    return this.owners.get(type.name);
  }

  error(name: string): Typed {
    if (!this.errors.includes(name)) this.errors.push(name);
    return constant(BigInt(this.errors.indexOf(name)), ERROR);
  }

  errorName(number: bigint): string | undefined {
    return this.errors[Number(number)];
  }
}
