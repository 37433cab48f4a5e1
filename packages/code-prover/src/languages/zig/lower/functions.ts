import { assign, FALSE, read, TRUE } from '../../../ir/build.js';
import type { Expr, Site, Statement } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { fail } from '../../compiled/failures.js';
import { type Node, part } from '../../compiled/file.js';
import { Flow } from '../../compiled/flow.js';
import type { Typed } from '../../compiled/types.js';
import { zeroOf } from '../../compiled/values.js';
import type { ZigFunction } from '../module/container.js';
import { child, hasModifier, unbracketed } from '../syntax/nodes.js';
import { coerce } from '../values/coercion.js';
import { ZERO } from '../values/integers.js';
import { BOOLEAN, ERROR, knownInt, NEVER, NOTHING, VOID } from '../values/types.js';
import { lowerStatement } from './blocks.js';
import { Body } from './body.js';
import { branchOn, orElseOn, switchOn, type Test } from './branches.js';
import { catchOn, passedOn } from './errors.js';

function reject(body: Body, { owner }: ZigFunction, error: Typed, site: Site): void {
  const number = knownInt(error);
  const code = number === undefined ? undefined : body.module.errorName(number);
  if (error.expr.kind !== 'literal') body.flow.emit({ kind: 'evaluate', value: error.expr });
  if (code) body.flow.emit({ kind: 'throw', exception: 'error', code, site });
  else fail(body.flow, 'error', site, { facts: [owner.typeName] });
}

export function lowerFunction(body: Body, definition: ZigFunction): void {
  const { flow } = body;
  const { result: type, mayFail, parameters } = body.module.unitOf(definition).signature;
  // A caller may pass constants to an inline function, and they stay constants in it.
  if (hasModifier(definition.node, 'inline'))
    for (const { name } of parameters) body.doubtful.add((flow.lookup(name) as Typed).expr);
  body.returns = {
    type,
    succeed: (value) => flow.emit({ kind: 'return', value }),
    fail: mayFail ? (error, site) => reject(body, definition, error, site) : undefined,
  };
  lowerStatement(body, part(definition.node, 'body'));
}

/** Copies the callee into its caller, for an error that is caught or a call at compile time. */
export function inline(caller: Body, definition: ZigFunction, args: readonly Expr[]): Test {
  const { module } = caller;
  if (caller.inlined.includes(definition))
    throw new Unsupported(`a recursive call of ${definition.name} whose error is caught, or at compile time`);
  const { parameters, mayFail, result: type } = module.unitOf(definition).signature;
  const flow = new Flow(module.file);
  const body = new Body(module, definition.owner, flow);
  [body.inlined, body.isComptime] = [[...caller.inlined, definition], caller.isComptime];
  const [succeeded, value, error] = [
    { name: 'succeeded', type: BOOLEAN.ir },
    { name: 'returned', type: type.ir },
    { name: 'failure', type: ERROR.ir },
  ];
  for (const [at, parameter] of parameters.entries()) {
    flow.declare(parameter.name, parameter.type, args[at]);
    if (hasModifier(definition.node, 'inline')) body.doubtful.add((flow.lookup(parameter.name) as Typed).expr);
  }
  flow.statements.push(assign(succeeded, TRUE), assign(value, zeroOf(type)), assign(error, ZERO));
  flow.block('block', undefined, (label) => {
    const leave = (...changes: Statement[]): void => void flow.statements.push(...changes, { kind: 'break', label });
    body.returns = {
      type,
      succeed: (given) => leave(assign(value, given)),
      fail: mayFail ? ({ expr }) => leave(assign(error, expr), assign(succeeded, FALSE)) : undefined,
    };
    const end = lowerStatement(body, part(definition.node, 'body'));
    if (end !== NEVER && type !== VOID) body.fault('missing value', definition.node);
  });
  for (const statement of flow.statements) caller.flow.emit(statement);
  return { holds: read(succeeded), payload: { expr: read(value), type }, error: { expr: read(error), type: ERROR } };
}

function returnValue(body: Body, value: Typed, node: Node): Typed {
  const { returns } = body;
  if (!returns) return body.refuse(node, 'a return at compile time');
  if (value.type === ERROR && returns.fail) returns.fail(value, body.siteOf(node));
  else if (value !== NEVER) returns.succeed(coerce(value, returns.type).expr);
  return NEVER;
}

/** Each branch returns on its own, since one may give an error and another a value. */
function returnNode(body: Body, written: Node): Typed {
  const [node, wanted] = [unbracketed(written), body.returns?.type];
  const side = (branch: Node): Typed => returnNode(body, branch);
  if (!body.returns?.fail) return returnValue(body, body.value(node, wanted), node);
  const operator = child(node, 'operator')?.text;
  if (node.type === 'if') return returnValue(body, branchOn(body, node, side, wanted), node);
  if (node.type === 'switch' && !child(node, 'label'))
    return returnValue(body, switchOn(body, node, side, wanted), node);
  if (operator === 'orelse') return returnValue(body, orElseOn(body, node, side, wanted), node);
  if (operator === 'catch') return returnValue(body, catchOn(body, node, side, wanted), node);
  return returnValue(body, node.type === 'call' ? passedOn(body, node, wanted) : body.value(node, wanted), node);
}

export function lowerReturn(body: Body, node: Node): Typed {
  const value = child(node, 'value');
  return value ? returnNode(body, value) : returnValue(body, NOTHING, node);
}
