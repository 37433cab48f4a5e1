import type { Expr, Outline, Procedure, Site, Unit } from '../../../ir/program.js';
import type { Type } from '../../../ir/types.js';
import { at, Unsupported } from '../../../ir/unsupported.js';
import { Instance } from '../lower/instance.js';
import { resolveIn } from '../lower/procedure.js';
import { externalOf, outerScope } from '../lower/scope.js';
import { nodesInScope } from '../syntax/bindings.js';
import { childOf, childrenOf, hasToken, type Node, part } from '../syntax/nodes.js';
import { keyOf } from '../values/types.js';
import { ensureNotHidden, typeOf, withDefault } from './annotations.js';
import type { PythonClass } from './classes.js';
import type { PythonModule } from './module.js';
import { defaultOf, unlike } from './versions.js';

export interface Parameter {
  name: string;
  node: Node;
  annotation?: Node;
  initial?: Node;
  passing: 'by position' | 'either way' | 'by keyword';
}

export type Role = 'function' | 'method' | 'property';

const FUNCTIONS = new WeakMap<Unit, PythonFunction>();

/** Nothing, for a unit that stands for a built-in. */
export function functionOf(unit: Unit): PythonFunction | undefined {
  return FUNCTIONS.get(unit);
}

/** A `def`, or a lambda that is assigned to a name. */
export class PythonFunction {
  readonly unit: Unit;
  private readonly whole: Node;
  /** The functions and classes around it, the innermost first. */
  private readonly enclosing: Node[] = [];
  private readonly instances = new Map<string, Instance>();
  private asDeclared?: Instance;

  constructor(
    readonly module: PythonModule,
    readonly node: Node,
  ) {
    const { file } = module;
    const parent = file.parentOf(node) as Node;
    this.whole = parent.type === 'decorated_definition' || node.type === 'lambda' ? parent : node;
    for (let above = file.parentOf(node); above; above = file.parentOf(above))
      if (/^(function|class)_definition$/.test(above.type)) this.enclosing.push(above);
    const name = (node.type === 'lambda' ? part(parent, 'left') : part(node, 'name')).text;
    const site = file.siteOf(this.whole);
    this.unit = {
      name,
      qualifiedName: [...this.enclosing.map((outer) => part(outer, 'name').text).reverse(), name].join('.'),
      site,
      comments: file.commentsOfFunction(this.whole, node.type === 'lambda' ? undefined : part(node, 'body')),
      lower: (): Procedure => at(this.header, () => this.declared().procedure()),
      outline: (): Outline => this.outline(),
      defaultOf: (place: number): Expr | undefined => defaultOf(this, place),
      unlike: (later: Unit): string | undefined => unlike(this, functionOf(later) as PythonFunction),
    };
    FUNCTIONS.set(this.unit, this);
  }

  private outline(): Outline {
    const list = childOf(this.node, 'parameters');
    const parameters = list ? childrenOf(list).map(({ text }) => text) : [];
    return {
      parameters,
      names: parameters.flatMap((text) => /[\p{L}\p{N}_]+/u.exec(text)?.[0] ?? []),
      types: () => this.parameters.map((each) => this.typeOf(each)),
      resolve: (name: string) => resolveIn(this.module, name),
    };
  }

  get header(): Site {
    const end = (childOf(this.node, 'return_type') ?? childOf(this.node, 'parameters') ?? this.node).end;
    return this.module.file.siteOf({ start: this.node.start, end });
  }

  get owner(): PythonClass | undefined {
    const [inner] = this.enclosing;
    return inner?.type === 'class_definition' ? this.module.classAt(inner) : undefined;
  }

  get hasContract(): boolean {
    return this.unit.comments.some(({ text }) => /@(isl|kern):/.test(text));
  }

  /** Throws if it is nothing that can be called and modelled. */
  get role(): Role {
    const { node, module, owner, enclosing } = this;
    const refuse = (construct: string, place: Site, suggestion: string): never => {
      throw new Unsupported(construct, place, suggestion);
    };
    if (node.type === 'lambda') refuse('a lambda', this.header, 'write it with def and annotations');
    if (enclosing.length > (owner ? 1 : 0)) refuse('a nested function', this.header, 'move it to the top level');
    if (hasToken(node, 'async')) refuse('an async function', this.header, 'move the computation into a plain function');
    const yielded = nodesInScope(part(node, 'body')).find(({ type, isNamed }) => type === 'yield' && isNamed);
    if (yielded) refuse('a generator', module.file.siteOf(yielded), 'return a list');
    const decorators = this.whole === node ? [] : childrenOf(this.whole).slice(0, -1);
    const [path, ...rest] = decorators.map((each) => externalOf(outerScope(module, node.start, owner), part(each, 0)));
    if (decorators.length === 0) return owner ? 'method' : 'function';
    if (owner && rest.length === 0 && (path === 'staticmethod' || path === 'property'))
      return path === 'property' ? 'property' : 'function';
    return refuse(
      'a decorator',
      module.file.siteOf(decorators[0] as Node),
      'move the body into a function without one',
    );
  }

  get parameters(): Parameter[] {
    const nodes = childrenOf(part(this.node, 'parameters'));
    const slash = nodes.findIndex(({ type }) => type === 'positional_separator');
    const star = nodes.findIndex(({ type }) => type === 'keyword_separator');
    return nodes.flatMap((node, place): Parameter[] => {
      if (place === slash || place === star) return [];
      const name = node.type === 'identifier' ? node : part(node, 0);
      if (name.type !== 'identifier' || node.type.includes('splat'))
        throw new Unsupported(
          `the parameter ${node.text}`,
          this.module.file.siteOf(node),
          'take a list, or name each parameter',
        );
      const passing = place < slash ? 'by position' : star >= 0 && place > star ? 'by keyword' : 'either way';
      return [{ name: name.text, node, annotation: childOf(node, 'type'), initial: childOf(node, 'value'), passing }];
    });
  }

  /** The function as its annotations describe it. */
  declared(): Instance {
    if (this.asDeclared) return this.asDeclared;
    if (this.role !== 'function')
      throw new Unsupported(
        'an instance method',
        this.header,
        'move the computation into a function or a @staticmethod',
      );
    const { module, owner, unit } = this;
    const outer = module.lookUp(owner?.name ?? unit.name);
    if (owner) module.memberOf(outer, unit.name);
    this.asDeclared = new Instance(
      this,
      this.parameters.map((each) => this.typeOf(each)),
      unit,
    );
    return this.asDeclared;
  }

  /** The function as it acts on arguments of other types. It has no contract, so its body is what a caller sees. */
  specialised(types: readonly Type[]): Instance {
    const key = `${types.map(keyOf)}`;
    const known = this.instances.get(key);
    if (known) return known;
    const unit: Unit = { ...this.unit, comments: [], lower: (): Procedure => instance.procedure() };
    const instance = new Instance(this, types, unit);
    FUNCTIONS.set(unit, this);
    this.instances.set(key, instance);
    return instance;
  }

  private typeOf({ name, node, annotation, initial }: Parameter): Type {
    if (!annotation)
      throw new Unsupported(
        `the parameter ${name}, which has no type`,
        this.module.file.siteOf(node),
        `annotate it, as in ${name}: int`,
      );
    ensureNotHidden(this.module, annotation);
    return withDefault(this.module, typeOf(this.module, annotation), initial);
  }
}
