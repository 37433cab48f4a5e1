import { childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { array } from '../../ir/build.js';
import type { Expr } from '../../ir/program.js';
import { type File, type Node, part } from '../compiled/file.js';
import { arrayType, type HostType, type Typed } from '../compiled/types.js';
import { arrayLength, structOf, zeroOf } from '../compiled/values.js';

/** An array or a struct in braces. What it leaves out is zero. */
export function lowerList(
  file: File,
  node: Node,
  type: HostType,
  lowerItem: (item: Node, type: HostType) => Expr,
): Typed {
  const items = childrenOf(node);
  if (node.text.replace(/\s/g, '') === '{0}' && (type.kind !== 'array' || type.length))
    return { type, expr: zeroOf(type) };
  if (type.kind === 'array') {
    const length = type.length ?? arrayLength(BigInt(items.length));
    if (items[length]) file.refuse(items[length], 'more initializers than items');
    const values = Array.from({ length }, (_, place) =>
      items[place] ? lowerItem(items[place], type.element) : zeroOf(type.element),
    );
    return { type: arrayType(type.name, type.element, length), expr: array(type.element.ir, values) };
  }
  if (type.kind !== 'struct') return file.refuse(node);
  const [keys, given] = [[...type.fields.keys()], new Map<string, Expr>()];
  for (const item of items) {
    const [designator, ...deeper] = childrenOf(item, 'designator');
    if (designator && designator.type !== 'field_designator') file.refuse(item);
    const key = designator ? designator.text.slice(1).trim() : keys[keys.indexOf([...given.keys()].at(-1) ?? '') + 1];
    const own = deeper.length === 0 && key !== undefined && !given.has(key) && type.fields.get(key);
    given.set(key ?? '', lowerItem(designator ? part(item, 'value') : item, own || file.refuse(item)));
  }
  return { type, expr: structOf(type, given) };
}
