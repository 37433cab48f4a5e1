import { operation } from '../../../ir/build.js';
import { checkOf } from '../../compiled/arithmetic.js';
import { type Node, part } from '../../compiled/file.js';
import type { HostType, Typed } from '../../compiled/types.js';
import { comptimeValue } from '../module/comptime.js';
import { entityOf, memberOf } from '../module/names.js';
import { nameOf } from '../syntax/nodes.js';
import { numberLiteral } from '../values/comptime-floats.js';
import { characterLiteral, stringLiteral } from '../values/constants.js';
import { constant, enumLiteral, unwrapped } from '../values/types.js';
import { lowerIndex, lowerMember, lowerSlice } from './access.js';
import { lowerAssignment, lowerDestructuring } from './assignments.js';
import { lowerBlock, lowerBreak, lowerContinue } from './blocks.js';
import type { Body } from './body.js';
import { lowerIf, lowerSwitch } from './branches.js';
import { lowerBuiltIn } from './built-ins.js';
import { lowerCall } from './calls.js';
import { lowerReturn } from './functions.js';
import { lowerInitializer } from './initializers.js';
import { libraryConstant } from './limits.js';
import { lowerFor, lowerWhile } from './loops.js';
import { lowerBinary, lowerUnary } from './operators.js';

function lowerName(body: Body, node: Node): Typed {
  const entity = entityOf(body, node);
  if (entity?.kind === 'value') return entity.value;
  if (entity)
    return (entity.kind === 'library' && libraryConstant(entity.path)) || body.refuse(node, `${node.text} as a value`);
  if (node.type === 'member') return lowerMember(body, node);
  const { expr, type } = body.flow.lookup(nameOf(node)) as Typed;
  if (body.doubtful.has(expr)) body.doubt();
  return { expr, type };
}

function lowerDotName(body: Body, node: Node, wanted: HostType | undefined): Typed {
  const [name, type] = [nameOf(part(node, 'name')), unwrapped(wanted)];
  const entity = type && memberOf(body, { kind: 'type', type }, name);
  return entity?.kind === 'value' ? entity.value : enumLiteral(name);
}

function lowerUnwrap(body: Body, node: Node): Typed {
  const { expr, type } = body.value(part(node, 'object'));
  if (type.kind !== 'optional') return body.refuse(node, `.? on ${type.name}`);
  return { expr: operation('optional.get', [expr], { check: checkOf(body.siteOf(node)) }), type: type.inner };
}

/** Statements are expressions too, of type void or noreturn. */
export function lowerExpression(body: Body, node: Node, wanted?: HostType): Typed {
  switch (node.type) {
    case 'number': {
      const value = numberLiteral(node.text);
      return typeof value === 'bigint' ? constant(value) : value;
    }
    case 'character':
      return characterLiteral(node.text);
    case 'string':
      return stringLiteral(node.text);
    case 'identifier':
    case 'member':
      return lowerName(body, node);
    case 'dot_name':
      return lowerDotName(body, node, wanted);
    case 'error_value':
      return body.module.error(nameOf(part(node, 'name')));
    case 'brackets':
      return body.value(part(node, 'value'), wanted);
    case 'comptime':
      return comptimeValue(body, part(node, 'value'), wanted);
    case 'unreachable':
      return body.fault('failed assertion', node);
    case 'unwrap':
      return lowerUnwrap(body, node);
    case 'pointer':
      return body.refuse(node, 'a pointer', 'pass and return values');
    default: {
      const lower = loweringOf(node.type);
      return lower
        ? lower(body, node, wanted)
        : body.refuse(node, node.type.endsWith('_statement') ? node.type.replace('_statement', '') : undefined);
    }
  }
}

function loweringOf(type: string): typeof lowerExpression | undefined {
  return {
    ...{ unary: lowerUnary, binary: lowerBinary, index: lowerIndex, slice: lowerSlice, initializer: lowerInitializer },
    ...{ call: lowerCall, builtin_call: lowerBuiltIn, assignment: lowerAssignment, destructuring: lowerDestructuring },
    ...{ block: lowerBlock, if: lowerIf, switch: lowerSwitch, while: lowerWhile, for: lowerFor },
    ...{ return: lowerReturn, break: lowerBreak, continue: lowerContinue },
  }[type];
}
