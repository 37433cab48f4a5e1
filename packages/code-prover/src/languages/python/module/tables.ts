import { targetsOf } from '../syntax/bindings.js';
import type { ParsedFile } from '../syntax/file.js';
import { childOf, type Node, namesIn, part } from '../syntax/nodes.js';

const ONLY_READ_BY = new Set([
  ...['comparison_operator', 'not_operator', 'if_statement', 'elif_clause', 'while_statement', 'if_clause'],
  ...['interpolation', 'expression_statement', 'assert_statement', 'dotted_name', 'aliased_import'],
]);
const PASSED_ON_BY = new Set(['parenthesized_expression', 'conditional_expression', 'boolean_operator']);
/** How many levels each goes down, or -1 if it gives something new that holds the same items. */
const READERS: Record<string, number> = {
  ...Object.fromEntries(
    ['len', 'any', 'all', 'print', 'str', 'repr', 'bool', 'isinstance'].map((name) => [name, Infinity]),
  ),
  ...Object.fromEntries(
    ['list', 'tuple', 'sorted', 'reversed', 'enumerate', 'zip', 'set', 'dict'].map((name) => [name, -1]),
  ),
  ...{ min: 1, max: 1, sum: 1 },
};
const READING_METHODS: Record<string, number> = {
  ...{ index: Infinity, count: Infinity, keys: Infinity },
  ...{ get: 1, items: -1, values: -1, copy: -1 },
};
const CHANGING_MEMBER =
  /^(__.*|append|extend|insert|pop|popitem|remove|clear|sort|reverse|setdefault|add|discard|\w*update)$/;

/**
 * The first place where the file may change the table called `name`, or lose sight of it. `depth` levels of it are
 * mutable. Scopes are not told apart, which can only find too much.
 */
export function placeThatMayChange(
  file: ParsedFile,
  name: string,
  depth: number,
  isBuiltIn: (name: string) => boolean,
): Node | undefined {
  const followed = new Map<string, number>();

  const inUsesOf = (alias: string, levels: number): Node | undefined => {
    if (levels <= (followed.get(alias) ?? 0)) return undefined;
    followed.set(alias, levels);
    for (const mention of file.mentionsOf(alias)) {
      const place = inUse(mention.field === 'attribute' ? (file.parentOf(mention) as Node) : mention, levels);
      if (place) return place;
    }
    return undefined;
  };

  const isStoredTo = (target: Node): boolean => {
    for (let above = file.parentOf(target); above; above = file.parentOf(above))
      if (targetsOf(above).includes(target)) return true;
    return false;
  };

  /** Tuples that wrap the items add levels, so these are not counted down any further. */
  const inResult = (call: Node, levels: number, down: number | undefined): Node | undefined => {
    if (down === undefined) return call;
    return inUse(call, down >= 0 ? levels - down : levels > 1 ? Number.MAX_SAFE_INTEGER : 0);
  };

  const inTargets = (targets: Node, levels: number): Node | undefined => {
    if (levels > 0 && /[.[]/.test(targets.text)) return targets;
    return namesIn(targets).reduce<Node | undefined>((place, alias) => place ?? inUsesOf(alias, levels), undefined);
  };

  const inArgument = (node: Node, list: Node, levels: number): Node | undefined => {
    const call = file.parentOf(list) as Node;
    const callee = childOf(call, 'function')?.text ?? '';
    if (/^(["']).*\1\.(join|format)$/.test(callee)) return undefined;
    // The table may itself be the default that `get` gives.
    if (callee.endsWith('.get')) return inUse(call, levels);
    const down = Object.hasOwn(READERS, callee) && isBuiltIn(callee) ? READERS[callee] : undefined;
    return down === 1 && list.children.length > 3 ? node : inResult(call, levels, down);
  };

  const inUse = (node: Node, levels: number): Node | undefined => {
    const parent = file.parentOf(node);
    if (levels <= 0 || !parent || ONLY_READ_BY.has(parent.type)) return undefined;
    if (PASSED_ON_BY.has(parent.type)) return inUse(parent, levels);
    if (parent.type === 'augmented_assignment') return parent;
    if (parent.type === 'assignment' && node.field === 'right')
      return file.parentOf(parent)?.type === 'assignment' ? parent : inTargets(part(parent, 'left'), levels);
    if (/^for_(statement|in_clause)$/.test(parent.type) && node.field === 'right')
      return inTargets(part(parent, 'left'), levels - 1);
    if (node.field === 'left' && parent.type !== 'binary_operator') return undefined;
    if (node.field === 'name' || /pattern|parameter/.test(parent.type))
      return node.field === 'value' ? parent : undefined;
    if (parent.type === 'argument_list') return inArgument(node, parent, levels);
    if (parent.type !== 'subscript' && parent.type !== 'attribute') return parent;
    if (node.field === 'subscript') return undefined;
    if (isStoredTo(parent)) return parent;
    if (parent.type === 'subscript')
      return inResult(parent, levels, part(parent, 'subscript').type === 'slice' ? -1 : 1);
    const member = part(parent, 'attribute').text;
    if (parent.field !== 'function') return CHANGING_MEMBER.test(member) ? parent : inUse(parent, levels - 1);
    return inResult(
      file.parentOf(parent) as Node,
      levels,
      Object.hasOwn(READING_METHODS, member) ? READING_METHODS[member] : undefined,
    );
  };

  return inUsesOf(name, depth);
}
