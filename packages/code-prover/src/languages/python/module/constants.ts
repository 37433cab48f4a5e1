import type { Expr } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { subexpressionsOf } from '../../../ir/walk.js';
import { lowerExpression } from '../lower/expressions.js';
import { outerScope } from '../lower/scope.js';
import type { Node } from '../syntax/nodes.js';
import { isConstant } from '../values/basics.js';
import { fieldsOf } from '../values/convert.js';
import { isTuple, mutableDepth } from '../values/types.js';
import type { Assigned, PythonModule } from './module.js';
import { placeThatMayChange } from './tables.js';

const MAX_SIZE = 2000;
const MAX_CHAIN = 40;

const values = new WeakMap<Node, Expr>();
let chain = 0;

function assignedValue({ name, module, owner, node }: Assigned): Expr {
  const known = values.get(node);
  if (known) return known;
  if (chain >= MAX_CHAIN) throw new Unsupported(`${name}, which depends on too many other constants`);
  chain += 1;
  try {
    const value = lowerExpression(outerScope(module, node.start, owner), node);
    if (subexpressionsOf(value).length > MAX_SIZE) throw new Unsupported(`${name}, which is too large`);
    values.set(node, value);
    return value;
  } finally {
    chain -= 1;
  }
}

function refuseIfChanged(module: PythonModule, name: string, depth: number): void {
  const place = placeThatMayChange(module.file, name, depth, (callee) => module.isBuiltIn(callee));
  if (place) module.refuseChange(name, place);
}

/** The value of a name outside any function, which `user` knows as `alias`. */
export function constantOf(assigned: Assigned, user: PythonModule, alias: string): Expr {
  const { name, module, position } = assigned;
  const whole = assignedValue(assigned);
  const value = position === undefined ? whole : isTuple(whole.type) && isConstant(whole) && fieldsOf(whole)[position];
  if (!value) throw new Unsupported(`${name}, which is unpacked from something that is no constant tuple`);
  const depth = mutableDepth(value.type);
  if (depth === 0) return value;
  refuseIfChanged(module, name, depth);
  if (user !== module) refuseIfChanged(user, alias, depth);
  return value;
}
