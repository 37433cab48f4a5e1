import { childrenOf, type Grammar, loadParser, type Parse } from '@isl-lang/source-syntax/tree-sitter';
import type { Item } from '../../diff/items.js';
import { call, FALSE, guard, read } from '../../ir/build.js';
import type { Expr, Outline, Procedure, Site, Unit, Variable } from '../../ir/program.js';
import type { Type } from '../../ir/types.js';
import { at, ifSupported, Unsupported } from '../../ir/unsupported.js';
import type { FrontEnd, Module, SourceFile } from '../../language.js';
import { descendantsOf, File, type Node } from './file.js';
import { Flow, NO_VALUE } from './flow.js';
import { hooksOf } from './hooks/index.js';
import { itemsOf } from './items.js';
import { type HostType, haveSameMembers, type Typed } from './types.js';
import { declarationsOf } from './unused.js';
import { zeroOf } from './values.js';

export interface Signature {
  parameters: readonly { name: string; type: HostType }[];
  result: HostType;
  /** It returns an error, or else `result`. An error is a rejection. */
  mayFail?: boolean;
  /** As written, where it decides how the errors of callees are converted. */
  errorType?: string;
}

/** A function as the source has it. Its methods throw `Unsupported`. */
export interface Definition {
  name: string;
  /** How the file's top level calls it. Default: `name`. */
  qualifiedName?: string;
  node: Node;
  body?: Node;
  signature(): Signature;
  /** The parameters are declared. It may be called again with a new `flow` after it throws `LowerAgain`. */
  lower(flow: Flow, signature: Signature): void;
  /** For a language in which the names in its directives depend on where it stands. Default: the file's top level. */
  resolve?: Procedure['resolve'];
}

/** For a front end that learns a type from a later use. */
export class LowerAgain extends Error {}

/** What one language makes of one file. */
export interface Reading {
  definitions: readonly Definition[];
  /** What else a directive of `user` may name. Its dots stand for the language's own separators. */
  constant(name: string, user: Definition): Expr | Unit | undefined;
}

export interface Syntax {
  /** One of tree-sitter's, or a parser that gives the same kind of tree. */
  grammar: Grammar | Parse;
  /** What may stand between a function and the comments above it. It has the `g` flag. */
  attributes?: RegExp;
  /** `unitOf` must not be used before this returns. */
  read(file: File, unitOf: (definition: Definition) => CompiledUnit): Reading;
}

export class CompiledUnit implements Unit {
  readonly name: string;
  readonly qualifiedName: string;
  readonly site: Site;
  private readonly around: Site[];
  private lowered?: { procedure: Procedure; taken: ReadonlySet<Site> } | Unsupported;
  private known?: Signature & { variables: Variable[] };

  constructor(
    readonly file: File,
    readonly definition: Definition,
    attributes: RegExp | undefined,
    private readonly resolve: Procedure['resolve'],
  ) {
    const { name, qualifiedName = name, node, body } = definition;
    [this.name, this.qualifiedName, this.site] = [name, qualifiedName, file.siteOf(node)];
    this.around = [...file.commentsAbove(node.start, attributes), ...(body ? file.commentsFirstIn(body) : [])];
  }

  /** A loop that comes first in the body takes the comments above it. */
  get comments(): Site[] {
    const { lowered } = this;
    return this.around.filter((comment) => !(lowered && 'taken' in lowered && lowered.taken.has(comment)));
  }

  get signature(): Signature & { variables: Variable[] } {
    if (this.known) return this.known;
    const signature = at(this.site, () => this.definition.signature());
    this.known = { ...signature, variables: signature.parameters.map(({ name, type }) => ({ name, type: type.ir })) };
    return this.known;
  }

  outline(): Outline {
    const { node } = this.definition;
    // Zig's are children of the function, and Go has its receiver apart.
    const list = descendantsOf(node).find(({ field }) => field === 'parameters');
    const written = list ? [...childrenOf(node, 'receiver'), ...childrenOf(list)] : childrenOf(node, 'parameter');
    return {
      parameters: written.map(({ text }) => text),
      names: ifSupported(() => this.signature)?.parameters.map(({ name }) => name) ?? [],
      types: (): Type[] => this.signature.variables.map(({ type }) => type),
      resolve: this.resolve,
    };
  }

  unlike(later: Unit): string | undefined {
    const [own, other] = [this.signature, (later as CompiledUnit).signature];
    if (own.parameters.length !== other.parameters.length) return 'they take different numbers of arguments';
    if (own.result.kind !== other.result.kind) return 'their results have different types';
    if (!own.mayFail !== !other.mayFail) return 'only one of them can return an error';
    if (own.errorType && other.errorType && own.errorType !== other.errorType)
      return 'their errors have different types';
    const types = [own, other].map(({ parameters, result }) => [...parameters.map(({ type }) => type), result]) as [
      HostType[],
      HostType[],
    ];
    return types[0].every((type, at) => haveSameMembers(type, types[1][at] as HostType))
      ? undefined
      : 'an enum that they take or return has other members';
  }

  /** The arguments have the types of the parameters. */
  callWith(args: readonly Expr[], site: Site): Typed {
    const { variables, result } = this.signature;
    return { expr: call(this, { parameters: variables, result: result.ir }, args, site), type: result };
  }

  lower(): Procedure {
    try {
      this.lowered ??= at(this.site, () => this.build());
    } catch (thrown) {
      if (!(thrown instanceof Unsupported)) throw thrown;
      this.lowered = thrown;
    }
    if (this.lowered instanceof Unsupported) throw this.lowered;
    return this.lowered.procedure;
  }

  private build(): { procedure: Procedure; taken: ReadonlySet<Site> } {
    const { signature } = this;
    const resolve = this.definition.resolve ?? this.resolve;
    const { variables: parameters, result } = signature;
    const flow = new Flow(this.file);
    for (const [place, variable] of parameters.entries())
      flow.bind(variable.name, { variable, expr: read(variable), type: signature.parameters[place]?.type as HostType });
    try {
      this.definition.lower(flow, signature);
    } catch (thrown) {
      if (thrown instanceof LowerAgain) return this.build();
      throw thrown;
    }
    const end = this.file.siteOf({ start: this.site.end - 1, end: this.site.end });
    const value =
      result.kind === 'void'
        ? NO_VALUE
        : guard(FALSE, 'missing value', { site: end, effect: 'unmodelled' }, zeroOf(result));
    const names = new Map(parameters.map((variable) => [variable.name, read(variable)]));
    return {
      taken: flow.taken,
      procedure: {
        parameters,
        result: result.ir,
        body: [...flow.statements, { kind: 'return', value }],
        names,
        resolve,
      },
    };
  }
}

function moduleOf(file: File, { read, attributes }: Syntax): Module {
  const { tree, comments } = file;
  if (tree.error) {
    const { file: name, line, column } = file.siteOf({ start: tree.error.start, end: tree.error.start });
    return {
      units: [],
      comments,
      syntaxError: { message: tree.error.message, location: { file: name, line, column } },
    };
  }
  const units = new Map<Definition, CompiledUnit>();
  const { definitions, constant } = read(file, (definition) => units.get(definition) as CompiledUnit);
  const resolve = (name: string, user: Definition): Expr | Unit | undefined => {
    const [unit, ...others] = [...units.values()].filter(
      ({ qualifiedName }) => qualifiedName.replaceAll('::', '.') === name,
    );
    return unit && others.length === 0 ? unit : constant(name, user);
  };
  for (const definition of definitions)
    units.set(definition, new CompiledUnit(file, definition, attributes, (name) => resolve(name, definition)));
  let items: Item[] | undefined;
  return {
    units: [...units.values()],
    comments,
    items: () => (items ??= itemsOf(file, definitions)),
    parts: () => [...declarationsOf(file, definitions), ...hooksOf(file)],
  };
}

export async function openCompiled(syntax: Syntax): Promise<FrontEnd> {
  const parse = typeof syntax.grammar === 'string' ? await loadParser(syntax.grammar) : syntax.grammar;
  const modules = new Map<string, Module>();
  return {
    moduleOf(source: SourceFile): Module {
      const module = modules.get(source.location) ?? moduleOf(new File(source, parse(source.text)), syntax);
      modules.set(source.location, module);
      return module;
    },
  };
}
