import type { Procedure } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { assignedIn, expressionsIn, freeVariablesOf, rootsOf, statementsIn } from '../../../ir/walk.js';
import { run } from '../../../symbolic/concrete.js';
import { DIALECT } from '../../compiled/dialect.js';
import type { Node } from '../../compiled/file.js';
import type { HostType, Typed } from '../../compiled/types.js';
import type { Body } from '../lower/body.js';
import { exprOf, isKnown } from '../values/constants.js';
import { knownInt } from '../values/types.js';
import type { Entity } from './container.js';
import { entityOf, typeOf } from './names.js';

/** Evaluates a node now, as the compiler would. */
export function comptimeValue(body: Body, node: Node, type?: HostType): Typed {
  const { statements, result } = body.flow.capture(() =>
    body.atComptime(() => (type ? body.valueAs(node, type) : body.value(node))),
  );
  if (statements.length === 0 && isKnown(result.expr)) return result;
  const block = [...statements, { kind: 'return', value: result.expr } as const];
  const [own, used] = [assignedIn(block), statementsIn(block).flatMap(rootsOf).flatMap(freeVariablesOf)];
  if (used.some((variable) => !own.includes(variable)) || expressionsIn(block).some(({ kind }) => kind === 'call'))
    throw new Unsupported('a value that is not known at compile time', body.siteOf(node));
  const procedure: Procedure = {
    parameters: [],
    result: result.type.ir,
    body: block,
    names: new Map(),
    resolve: () => undefined,
  };
  const ending = run(
    { name: 'comptime', qualifiedName: 'comptime', site: body.siteOf(node), comments: [], lower: () => procedure },
    [],
    DIALECT,
  );
  if (ending.kind !== 'returned') throw new Unsupported('a constant that could not be computed', body.siteOf(node));
  return { expr: exprOf(ending.value, result.type), type: result.type };
}

export function comptimeInt(body: Body, node: Node): bigint {
  return knownInt(comptimeValue(body, node)) ?? body.refuse(node, 'a constant that is no integer');
}

/** The meaning of a container's `const`. */
export function declaredEntity(scope: Body, type: Node | undefined, value: Node): Entity {
  const named = !type || type.text === 'type' ? entityOf(scope, value) : undefined;
  return named ?? { kind: 'value', value: comptimeValue(scope, value, type && typeOf(scope, type)) };
}
