import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { descendantsOf, type Node, part } from '../../compiled/file.js';
import type { Crate } from '../crate.js';
import type { Item, Scope } from '../source/scope.js';
import { segmentsOf, typeArgumentsOf } from '../source/syntax.js';

const MAX_ALIASES = 16;
const MAY_FAULT = /^(?:[-+*/%]=?|<<=?|>>=?)$/;
const MAY_FAULT_METHOD = /^(?:unwrap|expect|pow|abs|sum|product)$/;

/** The little that is read of the `E` in a function's `Result<T, E>`. */
export interface ErrorType {
  name: string;
  /** What this file has for `?` and `into` to convert to it: each `impl From`, and an enum with `#[from]`. */
  conversions: Node[];
}

/** A type with the scope that it is written in, and the item of this file that it names. */
interface Written {
  node: Node;
  scope: Scope;
  item?: Item;
}

function writtenAs(node: Node, scope: Scope): Written {
  const name = node.type === 'generic_type' ? part(node, 'type') : node;
  const found = name.type.endsWith('type_identifier') ? scope.resolve(segmentsOf(name), 'type') : undefined;
  return { node, scope, item: found?.kind === 'item' ? found.item : undefined };
}

/** Follows aliases, and the default in `type Result<T, E = Error>`, until `isEnd`. */
function expanded(start: Written, isEnd: (node: Node) => boolean = () => false): Written & { fallback?: Node } {
  let [written, fallback]: [Written, Node?] = [start];
  for (let depth = 0; depth < MAX_ALIASES && written.item?.node.type === 'type_item'; depth++) {
    if (isEnd(written.node)) break;
    const { node, scope } = written.item;
    fallback = childrenOf(node, 'type_parameters').flatMap((list) =>
      childrenOf(list).flatMap((each) => childrenOf(each, 'default_type')),
    )[0];
    written = writtenAs(part(node, 'type'), scope);
  }
  return { ...written, fallback };
}

const nameOf = ({ node, item }: Written): string =>
  item ? [...(item.scope.path ?? []), item.name].join('::') : node.text.replace(/\s|\w+::(?=\w+::)/g, '');

export function conversionsIn({ items }: Crate): Item[] {
  return items.filter(({ node }) => /^(?:\w*::)*(?:From|Into)\b/.test(childOf(node, 'trait')?.text ?? ''));
}

export function errorTypeOf(crate: Crate, { node, scope }: Item): ErrorType {
  const declared = childOf(node, 'return_type');
  if (!declared) return { name: '', conversions: [] };
  const result = expanded(writtenAs(declared, scope), (each) => typeArgumentsOf(each).length > 1);
  const second = result.fallback ?? typeArgumentsOf(result.node)[1];
  if (!second) return { name: result.node.text.replace(/<.*/s, ''), conversions: [] };
  const error = expanded(writtenAs(second, result.scope));
  const name = nameOf(error);
  const isTarget = ({ node: own, scope: home }: Item): boolean =>
    [part(own, 'type'), ...typeArgumentsOf(part(own, 'trait'))]
      .slice(0, /\bFrom\b/.test(part(own, 'trait').text) ? 1 : undefined)
      .some((each) => nameOf(expanded(writtenAs(each, home))) === name);
  const derived = error.item && /#\[\s*from\b/.test(error.item.node.text) ? [error.item] : [];
  return { name, conversions: [...conversionsIn(crate).filter(isTarget), ...derived].map((each) => each.node) };
}

/** What might overflow, be out of range or not end in these, or in the functions of this file that they call. */
export function riskIn({ items }: Crate, roots: readonly Node[]): Node | undefined {
  const reached = new Set(roots);
  for (const root of reached)
    for (const node of descendantsOf(root)) {
      const isRisky =
        /^(?:index|while|loop|for)_expression$/.test(node.type) ||
        MAY_FAULT.test(childOf(node, 'operator')?.text ?? '') ||
        (node.type === 'unary_expression' && /^-\D/.test(node.text)) ||
        (node.type === 'field_identifier' && MAY_FAULT_METHOD.test(node.text));
      if (isRisky) return node;
      const [callee] = node.type === 'call_expression' ? (part(node, 'function').text.match(/\w+$/) ?? []) : [];
      for (const item of items) if (item.name === callee && item.node.type === 'function_item') reached.add(item.node);
    }
  return undefined;
}
