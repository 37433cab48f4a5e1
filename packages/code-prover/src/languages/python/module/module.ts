import path from 'node:path';
import type { Expr } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { type Binding, bindingsIn } from '../syntax/bindings.js';
import type { ParsedFile } from '../syntax/file.js';
import { childOf, childrenOf, type Node, part } from '../syntax/nodes.js';
import { PythonClass } from './classes.js';
import { PythonFunction } from './functions.js';
import type { PathOf } from './imports.js';
import { type Rebinding, rebindingIn } from './rebinding.js';
import { isPredefined, unboundOnImport } from './unbound-names.js';

/** A name that one top-level statement of a module or a class assigns. */
export interface Assigned {
  kind: 'assigned';
  name: string;
  module: PythonModule;
  owner?: PythonClass;
  node: Node;
  /** Its place among the names that the statement unpacks. */
  position?: number;
}

export type Meaning =
  | Assigned
  | { kind: 'value'; value: Expr }
  | { kind: 'function'; function: PythonFunction }
  | { kind: 'class'; class: PythonClass }
  | { kind: 'module'; module: PythonModule }
  /** From outside the project, as in `math.floor`. That of a built-in is its bare name. */
  | { kind: 'external'; path: string };

/** Gives the module in the file at an absolute path, if there is one. */
export type FindModule = (location: string) => PythonModule | undefined;

const MAX_IMPORT_CHAIN = 30;
const TYPING = /^(typing_extensions|collections\.abc)(?=\.|$)/;

function external(dotted: string): Meaning {
  return { kind: 'external', path: dotted.replace(TYPING, 'typing').replace(/^builtins\./, '') };
}

export class PythonModule {
  readonly rebinding: Rebinding;
  readonly loadFault?: Unsupported;
  private readonly bindings: Map<string, Binding[]>;
  private readonly wildcards: Node[];
  private readonly definitions = new Map<Node, PythonFunction | PythonClass>();
  private importDepth = 0;

  constructor(
    readonly file: ParsedFile,
    private readonly find: FindModule,
    private readonly pathOf: PathOf,
  ) {
    this.bindings = bindingsIn(file.root);
    this.rebinding = rebindingIn(file);
    this.wildcards = file.nodes.flatMap((node) =>
      node.type === 'wildcard_import' ? (file.parentOf(node) as Node) : [],
    );
    const isOpen = this.wildcards.length > 0 || this.rebinding.anything;
    const unbound = isOpen
      ? undefined
      : unboundOnImport(file.root, this.bindings).find(({ text }) => !this.rebinding.names.has(text));
    this.loadFault =
      unbound &&
      new Unsupported(
        `${unbound.text}, which the file uses on loading before it is defined`,
        file.siteOf(unbound),
        'import or define it above',
      );
  }

  functionAt(node: Node): PythonFunction {
    if (!this.definitions.has(node)) this.definitions.set(node, new PythonFunction(this, node));
    return this.definitions.get(node) as PythonFunction;
  }

  classAt(node: Node): PythonClass {
    if (!this.definitions.has(node)) this.definitions.set(node, new PythonClass(this, node));
    return this.definitions.get(node) as PythonClass;
  }

  refuseChange(name: string, place: Node): never {
    const { line } = this.file.siteOf(place);
    const construct = `${name}, which line ${line} of ${this.file.source.file} may change`;
    throw new Unsupported(construct, undefined, 'pass it as a parameter, or set it once and never change it');
  }

  isBuiltIn(name: string): boolean {
    return !this.bindings.has(name) && !this.rebinding.names.has(name);
  }

  /** Whether nothing defines the name, neither the file nor Python. */
  lacks(name: string): boolean {
    const mayComeIn =
      this.rebinding.anything || this.wildcards.some((node) => part(node, 'module_name').text !== 'typing');
    return /^(True|False)$/.test(name) || (this.isBuiltIn(name) && !isPredefined(name) && !mayComeIn);
  }

  /** Code that runs on import, at the offset `before`, sees only what is above it. */
  lookUp(name: string, before = Infinity): Meaning {
    if (this.loadFault) throw this.loadFault;
    const bindings = this.bindings.get(name) ?? [];
    const [first] = bindings;
    const wildcard = this.wildcards.find(
      (node) => node.start > (first?.by.start ?? -1) && part(node, 'module_name').text !== 'typing',
    );
    const change = this.rebinding.names.get(name) ?? this.rebinding.anything ?? wildcard;
    if (change) this.refuseChange(name, change);
    if (first && first.by.start >= before) throw new Unsupported(`a use of ${name} before its definition`);
    if (first) return this.meaningOf(bindings, this.file.root);
    const isFromTyping = this.wildcards.length > 0 && /^[A-Z][a-zA-Z]+$/.test(name) && !/(Error|Exception)$/.test(name);
    if (!isFromTyping && !isPredefined(name))
      throw new Unsupported(`${name}, which is not defined`, undefined, 'import or define it');
    return external(isFromTyping ? `typing.${name}` : name);
  }

  /** `owner.name`, as this file sees it. Nothing, if the owner is a value. */
  memberOf(owner: Meaning, name: string): Meaning | undefined {
    if (owner.kind !== 'external' && owner.kind !== 'class' && owner.kind !== 'module') return undefined;
    const change = this.rebinding.attributes.get(name);
    if (change) this.refuseChange(name, change);
    if (owner.kind === 'external') return external(`${owner.path}.${name}`);
    return owner.kind === 'class' ? owner.class.member(name) : owner.module.exported(name);
  }

  /** Of a name that is bound once, and by a statement directly in `body`. */
  meaningOf(all: readonly Binding[], body: Node, owner?: PythonClass): Meaning {
    const [first, second] = all.filter(({ by }) => by.type !== 'assignment' || childOf(by, 'right'));
    if (!first) throw new Unsupported(`${all[0]?.name.text}, which has no value`);
    const { name, by } = first;
    const isImport = by.type.startsWith('import_');
    if (second && !(isImport && all.every((other) => other.by.text === by.text)))
      this.refuseChange(name.text, second.by);
    const parent = this.file.parentOf(by) as Node;
    const isWrapped = parent.type === 'expression_statement' || parent.type === 'decorated_definition';
    if ((isWrapped ? this.file.parentOf(parent) : parent) !== body)
      throw new Unsupported(
        `${name.text}, which is defined inside another statement`,
        undefined,
        'define it at the top level',
      );
    if (by.type === 'function_definition') return { kind: 'function', function: this.functionAt(by) };
    if (by.type === 'class_definition') return { kind: 'class', class: this.classAt(by) };
    if (isImport) return this.imported(first);
    const left = childOf(by, 'left');
    const position = left?.type === 'pattern_list' ? childrenOf(left).indexOf(name) : undefined;
    if (
      !/^(assignment|type_alias_statement)$/.test(by.type) ||
      (position === undefined ? left?.text !== name.text : position < 0)
    )
      this.refuseChange(name.text, by);
    return { kind: 'assigned', name: name.text, module: this, owner, node: part(by, 'right'), position };
  }

  private exported(name: string): Meaning {
    const { location, file } = this.file.source;
    if (this.bindings.has(name) && !this.isImporting()) return this.lookUp(name);
    const inner = path.basename(location) === '__init__.py' ? this.moduleNamed(`.${name}`) : undefined;
    if (inner) return { kind: 'module', module: inner };
    throw new Unsupported(`${name}, which ${file} does not define`);
  }

  private isImporting(): boolean {
    return this.importDepth > MAX_IMPORT_CHAIN;
  }

  private moduleNamed(name: string): PythonModule | undefined {
    const base = this.pathOf(name);
    // Python has these before it looks at the project.
    if (/^(sys|builtins)$/.test(name)) return undefined;
    const found =
      this.find(path.join(base, '__init__.py')) ?? (name.endsWith('.') ? undefined : this.find(`${base}.py`));
    if (found && /^(math|typing|enum|dataclasses|logging)$/.test(name))
      throw new Unsupported(
        `${found.file.source.file}, which has the name of a standard module`,
        undefined,
        'rename it',
      );
    return found;
  }

  private imported({ name, by }: Binding): Meaning {
    const holder = this.file.parentOf(name) as Node;
    const original = name.field === 'alias' ? part(holder, 'name').text : name.text;
    const from = childOf(by, 'module_name')?.text.replace(/\s/g, '');
    const module = this.moduleNamed(from ?? original);
    if (from === undefined) return module ? { kind: 'module', module } : external(original);
    const dotted = from.endsWith('.') ? from + original : `${from}.${original}`;
    const inner = module ? undefined : this.moduleNamed(dotted);
    if (inner) return { kind: 'module', module: inner };
    this.importDepth += 1;
    try {
      return this.memberOf(
        module ? { kind: 'module', module } : external(from.replace(/\.$/, '')),
        original,
      ) as Meaning;
    } finally {
      this.importDepth -= 1;
    }
  }
}
