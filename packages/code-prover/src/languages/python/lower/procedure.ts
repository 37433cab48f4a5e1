import { read } from '../../../ir/build.js';
import type { Expr, Procedure, Unit, Variable } from '../../../ir/program.js';
import { optional, type Type } from '../../../ir/types.js';
import { at, Unsupported } from '../../../ir/unsupported.js';
import type { PythonFunction } from '../module/functions.js';
import type { Meaning, PythonModule } from '../module/module.js';
import { bindingsIn } from '../syntax/bindings.js';
import { descendants, part } from '../syntax/nodes.js';
import { MISSING_VALUE, NONE_VALUE } from '../values/basics.js';
import { convert } from '../values/convert.js';
import { join, tryJoin } from '../values/join.js';
import { EXACT, innerOf, isNever, mapParts, NEVER, NONE, traitsOf } from '../values/types.js';
import { Flow } from './flow.js';
import { type Local, MayBeUnbound, outerScope, valueOfMeaning } from './scope.js';
import { lowerBlock } from './statements.js';

/** A lowered body, whose `return`s do not yet agree on a type. */
export interface Draft {
  result: Type;
  finish(result: Type): Procedure;
}

/** Follows the annotation as far as that changes no value. */
function shapedLike(actual: Type, declared: Type | undefined): Type {
  if (!declared) return actual;
  if (isNever(actual)) return declared;
  if (actual.kind === 'optional' || declared.kind === 'optional') {
    const absences = actual.kind === 'optional' ? actual.absences : [];
    return optional(shapedLike(innerOf(actual), innerOf(declared)), 'null', ...absences);
  }
  if (actual.kind === 'array' && declared.kind === 'array' && isNever(actual.element))
    return { ...actual, element: declared.element };
  if (actual.kind === 'record' && declared.kind === 'record')
    return mapParts(actual, (field, name) => shapedLike(field, declared.fields.get(name)));
  const isSmallInt = actual.kind === 'int' && (traitsOf(actual).intBound ?? EXACT) < EXACT;
  const widens = (isSmallInt && declared.kind === 'float') || (actual.kind === 'bool' && declared.kind === 'int');
  return (widens && tryJoin(actual, declared)) || actual;
}

export function resolveIn(module: PythonModule, dotted: string): Expr | Unit | undefined {
  const [first = '', ...rest] = dotted.split('.');
  // A contract has names of its own, such as `True`, and needs no import for `math`.
  if (module.lacks(first)) return undefined;
  const meaning = rest.reduce<Meaning | undefined>(
    (owner, name) => owner && module.memberOf(owner, name),
    module.lookUp(first),
  );
  if (meaning?.kind === 'function') return meaning.function.unit;
  return meaning && valueOfMeaning(module, meaning, rest.at(-1) ?? first);
}

function flowOf(of: PythonFunction, parameters: readonly Variable[]): Flow {
  const body = part(of.node, 'body');
  const mangled =
    of.owner && descendants(of.node).find(({ type, text }) => type === 'identifier' && /^__.*(?<!__)$/.test(text));
  if (mangled)
    throw new Unsupported(`the private name ${mangled.text}`, of.module.file.siteOf(mangled), 'use one underscore');
  const localNames = bindingsIn(body);
  const locals = new Map<string, Local>(
    parameters.map((variable) => [variable.name, { value: read(variable), variable }]),
  );
  const scope = { ...outerScope(of.module), localNames };
  for (;;) {
    const flow = new Flow({ ...scope, locals: new Map(locals) }, parameters, of.unit.comments);
    try {
      lowerBlock(flow, body);
      if (flow.isAlive) flow.return(NONE_VALUE, of.header);
      return flow;
    } catch (thrown) {
      if (!(thrown instanceof MayBeUnbound)) throw thrown;
      locals.set(thrown.local, { value: MISSING_VALUE });
    }
  }
}

export function draftOf(of: PythonFunction, parameters: readonly Variable[], annotated: Type | undefined): Draft {
  const flow = flowOf(of, parameters);
  const returned = flow.returns.reduce(
    (all, { statement, site }) => at(site, () => join([all, statement.value.type])),
    NEVER,
  );
  const finish = (result: Type): Procedure => {
    for (const { statement, site } of flow.returns) statement.value = convert(statement.value, result, site);
    const names = new Map(parameters.map((variable) => [variable.name, read(variable)]));
    return { parameters, result, body: flow.statements, names, resolve: (name) => resolveIn(of.module, name) };
  };
  return { result: isNever(returned) ? (annotated ?? NONE) : shapedLike(returned, annotated), finish };
}
