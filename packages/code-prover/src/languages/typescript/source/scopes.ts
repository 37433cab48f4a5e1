import { childNodes, type Syntax } from '@isl-lang/source-syntax/javascript';
import { isClass, isErased, isFunction, isLoop, keyOf, type Node, type NodeOf, namesIn } from './syntax.js';

export interface Binding {
  name: string;
  kind: 'var' | 'let' | 'const' | 'parameter' | 'declared' | 'import' | 'global';
  /** The node whose scope it is in. A global has none. */
  scope?: Node;
  /** Where its name is declared, and by what. */
  declarations: { id: Node; node: Node }[];
  /** Every other mention of its value, whether read or written. */
  references: Node[];
}

const TYPESCRIPT_WITH_VALUES = /^TS(Enum|Module|ExportAssignment|ImportEquals|ParameterProperty|QualifiedName)/;

function isTypeOnly(node: Node): boolean {
  return node.type.startsWith('TS') && !isErased(node) && !TYPESCRIPT_WITH_VALUES.test(node.type);
}

function opensScope(node: Node): boolean {
  const blocks = /^(Program|BlockStatement|StaticBlock|SwitchStatement|CatchClause|TSModuleBlock|TSEnumBody)$/;
  return blocks.test(node.type) || isFunction(node) || isClass(node) || isLoop(node);
}

function namesAValue(node: Node, parent: Node): boolean {
  if (parent.type === 'MemberExpression') return parent.computed || parent.object === node;
  if ('key' in parent && parent.key === node) return 'computed' in parent && parent.computed;
  if (parent.type === 'ExportSpecifier') return parent.local === node;
  return !/^(Import.*Specifier|MetaProperty|ExportAll.*|(Labeled|Break|Continue)Statement)$/.test(parent.type);
}

/** Which declaration each name of a file means. */
export class Scopes {
  /** All but types, in the order of the source. */
  readonly nodes: Node[] = [];
  private readonly parents = new Map<Node, Node>();
  private readonly values = new Map<Node | undefined, Map<string, Binding>>();
  private readonly types = new Map<Node, Map<string, Node[]>>();
  private readonly bindings = new Map<Node, Binding>();
  private readonly isStrict: boolean;

  constructor(program: Syntax.Program) {
    this.isStrict = program.body.some(({ type }) => /^(Import|Export)/.test(type));
    this.visit(program, false);
    for (const node of this.nodes) {
      if (node.type !== 'Identifier' || this.bindings.has(node) || !namesAValue(node, this.parent(node))) continue;
      const binding = this.lookUp(node.name, node);
      binding.references.push(node);
      this.bindings.set(node, binding);
    }
  }

  /** The program is its own parent. */
  parent(node: Node): Node {
    return this.parents.get(node) ?? node;
  }

  /** From the parent outwards. */
  *ancestors(node: Node): Generator<Node> {
    for (let outer = this.parents.get(node); outer; outer = this.parents.get(outer)) yield outer;
  }

  enclosing(node: Node, isWanted: (outer: Node) => boolean): Node | undefined {
    for (const outer of this.ancestors(node)) if (isWanted(outer)) return outer;
    return undefined;
  }

  bindingOf(identifier: NodeOf<'Identifier'>): Binding {
    return this.bindings.get(identifier) ?? this.lookUp(identifier.name, identifier);
  }

  /** What `name` would mean in the place of `from`. */
  lookUp(name: string, from: Node): Binding {
    let inner = from;
    for (const outer of this.ancestors(from)) {
      const isOutside = outer.type === 'SwitchStatement' && outer.discriminant === inner;
      const binding = isOutside ? undefined : this.values.get(outer)?.get(name);
      if (binding) return binding;
      inner = outer;
    }
    return this.global(name);
  }

  lookUpType(name: string, from: Node): Node[] {
    for (const outer of [from, ...this.ancestors(from)]) {
      const declarations = this.types.get(outer)?.get(name);
      if (declarations) return declarations;
    }
    return [];
  }

  global(name: string): Binding {
    return this.entry(undefined, name, 'global');
  }

  declaredIn(scope: Node): Binding[] {
    return [...(this.values.get(scope)?.values() ?? [])];
  }

  private entry(scope: Node | undefined, name: string, kind: Binding['kind']): Binding {
    const names = this.values.get(scope) ?? new Map<string, Binding>();
    const binding = names.get(name) ?? { name, kind, scope, declarations: [], references: [] };
    this.values.set(scope, names.set(name, binding));
    return binding;
  }

  private visit(node: Node, isInType: boolean): void {
    const isType = isInType || isTypeOnly(node);
    if (!isType) {
      this.nodes.push(node);
      this.declareValues(node);
    }
    this.declareType(node);
    for (const child of childNodes(node)) {
      this.parents.set(child, node);
      this.visit(child, isType);
    }
  }

  private scopeAround(node: Node): Node {
    return this.enclosing(node, opensScope) ?? node;
  }

  private hoistingScope(node: Node): Node {
    const holdsVars = (outer: Node): boolean =>
      outer.type === 'BlockStatement' ? isFunction(this.parent(outer)) : /^(Program|.*Block)$/.test(outer.type);
    return this.enclosing(node, holdsVars) ?? node;
  }

  private declare(pattern: Node | null, kind: Binding['kind'], scope: Node, node: Node): void {
    for (const id of namesIn(pattern)) {
      const parameter = kind === 'var' ? this.values.get(this.parent(scope))?.get(id.name) : undefined;
      const binding = parameter?.kind === 'parameter' ? parameter : this.entry(scope, id.name, kind);
      binding.declarations.push({ id, node });
      this.bindings.set(id, binding);
    }
  }

  private declareValues(node: Node): void {
    if (isFunction(node)) for (const parameter of node.params) this.declare(parameter, 'parameter', node, parameter);
    if (node.type === 'VariableDeclaration') {
      const kind = node.kind === 'var' || node.kind === 'let' ? node.kind : 'const';
      const scope = kind === 'var' ? this.hoistingScope(node) : this.scopeAround(node);
      for (const declarator of node.declarations) this.declare(declarator.id, kind, scope, declarator);
    } else if (node.type === 'CatchClause') this.declare(node.param, 'let', node, node);
    else if (node.type === 'FunctionExpression' || node.type === 'ClassExpression') {
      // A parameter of the same name hides the function's own.
      if (!this.values.get(node)?.has(node.id?.name ?? '')) this.declare(node.id, 'declared', node, node);
    } else if (node.type === 'TSEnumMember') {
      const name = keyOf({ key: node.id, computed: false }) ?? '';
      const binding = this.entry(this.parent(node), name, 'declared');
      binding.declarations.push({ id: node.id, node });
      this.bindings.set(node.id, binding);
    } else if ('local' in node && node.type !== 'ExportSpecifier')
      this.declare(node.local, 'import', this.scopeAround(node), node);
    else if (node.type.endsWith('Declaration') && 'id' in node) {
      const [scope, hoisted] = [this.scopeAround(node), this.hoistingScope(node)];
      // Outside strict mode, a function in a block is also a variable of the function around it.
      if (node.type === 'FunctionDeclaration' && !this.isStrict && scope !== hoisted)
        this.declare(node.id, 'var', hoisted, this.parent(node));
      this.declare(node.id, 'declared', scope, node);
    }
  }

  private declareType(node: Node): void {
    const isNamedType = /^(TS(TypeAlias|Interface|Enum|Module)|Class)Declaration$/.test(node.type);
    const isImport = /^Import.*Specifier$/.test(node.type);
    const isParameter = node.type === 'TSTypeParameter';
    if (!isNamedType && !isImport && !isParameter) return;
    const id = isParameter ? node.name : 'local' in node ? node.local : 'id' in node ? node.id : undefined;
    if (id?.type !== 'Identifier') return;
    const scope = isParameter ? this.parent(this.parent(node)) : this.scopeAround(node);
    const names = this.types.get(scope) ?? new Map<string, Node[]>();
    this.types.set(scope, names.set(id.name, [...(names.get(id.name) ?? []), node]));
  }
}
