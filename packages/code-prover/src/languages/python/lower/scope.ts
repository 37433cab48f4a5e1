import type { Expr, Site, Variable } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import type { PythonClass } from '../module/classes.js';
import { constantOf } from '../module/constants.js';
import type { Meaning, PythonModule } from '../module/module.js';
import { type Node, part, unparenthesized } from '../syntax/nodes.js';
import { constant } from '../values/basics.js';
import { defined } from '../values/convert.js';

/** What a local is at one point of its function. Its type may differ from point to point. */
export interface Local {
  /** How to read it. */
  value: Expr;
  /** Where it is kept. */
  variable?: Variable;
  /** Its object was made here, and nothing else has it. */
  isOwned?: boolean;
}

/** A local that may be there, but must not be read. */
export interface Unusable {
  refusal: Unsupported;
  /** It holds a text that only a message may use. */
  isMessage?: boolean;
}

export type Locals = ReadonlyMap<string, Local | Unusable>;

export interface Scope {
  module: PythonModule;
  locals: Locals;
  /** All that the function binds anywhere, since those are local everywhere in it. */
  localNames: Pick<ReadonlySet<string>, 'has'>;
  /** Set for code that runs on import: its offset. */
  before?: number;
  /** The class whose body this is. */
  owner?: PythonClass;
  /** The `:=` that has already been carried out. */
  hoisted?: Node;
  /** How many times this code is written out by the unrolled loops around it. */
  copies: number;
  budget: { steps: number };
}

const MAX_STEPS = 60_000;

/** Whether a local is bound is only tracked once it turns out to matter. The function is then lowered anew. */
export class MayBeUnbound extends Error {
  constructor(readonly local: string) {
    super(local);
  }
}

export function outerScope(module: PythonModule, before?: number, owner?: PythonClass): Scope {
  return { module, locals: new Map(), localNames: new Set(), before, owner, copies: 1, budget: { steps: MAX_STEPS } };
}

export function spend({ budget }: Scope): void {
  if (--budget.steps < 0) throw new Unsupported('a function of this size', undefined, 'split it into smaller ones');
}

export function siteOf({ module }: Scope, node: Pick<Node, 'start' | 'end'>): Site {
  return module.file.siteOf(node);
}

export function withLocal(scope: Scope, name: string, local: Local | Unusable): Scope {
  return { ...scope, locals: new Map(scope.locals).set(name, local) };
}

export function localOf({ locals }: Scope, node: Node): Local | undefined {
  const local = node.type === 'identifier' ? locals.get(node.text) : undefined;
  return local && 'value' in local ? local : undefined;
}

/** What a name or a dotted name means, unless it starts from a local or from a value. */
export function meaningOf(scope: Scope, written: Node): Meaning | undefined {
  const { module, owner, before } = scope;
  const node = unparenthesized(written);
  if (node.type === 'attribute') {
    const outer = meaningOf(scope, part(node, 'object'));
    return outer && module.memberOf(outer, part(node, 'attribute').text);
  }
  if (node.type !== 'identifier' || scope.locals.has(node.text) || scope.localNames.has(node.text)) return undefined;
  const isInClass = owner?.bindings.get(node.text)?.some(({ by }) => by.end <= (before ?? 0));
  return isInClass ? owner?.member(node.text) : module.lookUp(node.text, before);
}

export function externalOf(scope: Scope, node: Node): string | undefined {
  const meaning = meaningOf(scope, node);
  return meaning?.kind === 'external' ? meaning.path : undefined;
}

/** The built-in or the library function that `node` calls. */
export function calledBy(scope: Scope, node: Node): string | undefined {
  return node.type === 'call' ? externalOf(scope, part(node, 'function')) : undefined;
}

export function readLocal(scope: Scope, node: Node): Expr {
  const local = scope.locals.get(node.text);
  if (!local) throw new MayBeUnbound(node.text);
  if ('refusal' in local) throw local.refusal;
  return defined(local.value, siteOf(scope, node));
}

/** Nothing, if it is no value, or none that is modelled. */
export function valueOfMeaning(user: PythonModule, meaning: Meaning, alias: string): Expr | undefined {
  if (meaning.kind === 'value') return meaning.value;
  if (meaning.kind === 'assigned') return constantOf(meaning, user, alias);
  const known = meaning.kind === 'external' ? LIBRARY_CONSTANTS.get(meaning.path) : undefined;
  return known === undefined ? undefined : constant(known);
}

const LIBRARY_CONSTANTS = new Map<string, number | bigint>([
  ['math.inf', Infinity],
  ['math.nan', NaN],
  ['math.pi', Math.PI],
  ['math.e', Math.E],
  ['math.tau', 2 * Math.PI],
  ['sys.maxsize', 2n ** 63n - 1n],
  ['sys.float_info.max', Number.MAX_VALUE],
  ['sys.float_info.epsilon', Number.EPSILON],
]);
