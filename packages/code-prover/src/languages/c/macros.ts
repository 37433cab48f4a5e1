import { childOf, childrenOf, type Parse } from '@isl-lang/source-syntax/tree-sitter';
import { descendantsOf, type Node } from '../compiled/file.js';

/** A macro is put in as text, so only one that is a single operand means the same everywhere. */
const OPERAND = /^(?:(?:number|char)_literal|identifier|true|false|(?:parenthesized|call|cast|unary)_expression)$/;
/** A comment, a text, a word, or a word in brackets that the grammar might take for a cast. */
const PIECE = /\/\*[\s\S]*?\*\/|\/\/.*|(["'])(?:(?!\1)[^\\]|\\.)*\1|(?<!\w\s*|\)\s*)\(\s*(\w+)\s*\)(?=\s*[-+*&])|\w+/g;

function parametersOf(macro: Node): string[] | undefined {
  return childOf(macro, 'parameters')?.text.match(/\w+|\.\.\./g) ?? (childOf(macro, 'parameters') && []);
}

/** Those of its body, without its parameters. */
export function wordsOf(macro: Node): string[] {
  const own = parametersOf(macro) ?? [];
  return (childOf(macro, 'value')?.text.match(/\w+/g) ?? []).filter((word) => !own.includes(word));
}

function substituted(body: string, args: ReadonlyMap<string, Node>): string {
  return body.replace(PIECE, (piece: string, _: string, bracketed?: string): string => {
    const arg = args.get(bracketed ?? piece);
    if (!arg) return piece;
    return bracketed && arg.type !== 'identifier' ? `(${arg.text})` : ` ${arg.text} `;
  });
}

/** Its nodes lie in the definition if it has no parameters, and otherwise at `use`. */
export function expansionOf(parse: Parse, macro: Node, use: Node, args?: readonly Node[]): Node | undefined {
  const [value, parameters, lead] = [childOf(macro, 'value'), parametersOf(macro), 'int x = '];
  if (!value || parameters?.length !== args?.length || parameters?.includes('...')) return undefined;
  const given = new Map(args?.map((arg, at) => [parameters?.[at] as string, arg]));
  const tree = parse(`${lead}${substituted(value.text.replace(/\\(?=\r?\n)/g, ' '), given)}\n;`);
  const [statement, ...rest] = tree.error ? [] : childrenOf(tree.root);
  const [declarator, ...more] = statement && rest.length === 0 ? childrenOf(statement, 'declarator') : [];
  const body = declarator && more.length === 0 ? childOf(declarator, 'value') : undefined;
  if (!body || !OPERAND.test(body.type)) return undefined;
  const offset = value.start - lead.length;
  for (const node of descendantsOf(body))
    [node.start, node.end] = args ? [use.start, use.end] : [node.start + offset, node.end + offset];
  return body;
}
