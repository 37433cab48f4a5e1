import { createHash } from 'node:crypto';
import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import type { Part } from '../../diff/items.js';
import { descendantsOf, type File, type Node, WORD } from './file.js';
import type { Definition } from './front-end.js';
import { type Piece, piecesIn } from './pieces.js';

const BINDS = /^(?:parameter|parameter_declaration|let_declaration|(?:short_var_)?declaration|var_spec|range_clause)$/;

function localNamesIn(node: Node): Set<string> {
  const innermost = (each: Node): Node[] => {
    const inner = childOf(each, 'declarator');
    return inner ? innermost(inner) : descendantsOf(each);
  };
  const targets = descendantsOf(node)
    .filter((each) => each !== node && BINDS.test(each.type))
    .flatMap((each) => childrenOf(each).filter(({ field }) => /^(?:name|declarator|pattern|left)$/.test(field ?? '')));
  return new Set(targets.flatMap(innermost).flatMap(({ type, text }) => (type === 'identifier' ? text : [])));
}

/** In doubt it leaves a name out, unlike the mentions of an item. */
function usesIn(node: Node): string[] {
  const locals = localNamesIn(node);
  return descendantsOf(node)
    .filter(({ children, type }) => children.length === 0 && !/field_identifier|string/.test(type))
    .flatMap(({ text }) => text.match(WORD) ?? [])
    .filter((word) => !locals.has(word));
}

function isExported({ source: { location } }: File, { node, names, isPublic }: Piece): boolean {
  if (/\.go$/i.test(location)) return names.some((name) => /^\p{Lu}/u.test(name));
  if (/\.c$/i.test(location)) return node.type === 'declaration' && !/\bstatic\b/.test(node.text);
  return isPublic || /\.h$/i.test(location) || /^(?:pub|export)\b/.test(node.text);
}

/** Each piece of the file, which is covered only if a function uses it. An item may depend on more than it uses. */
export function declarationsOf(file: File, definitions: readonly Definition[]): Part[] {
  const pieces = piecesIn(file, new Set(definitions.map(({ node }) => node)));
  const named = new Map<string, Piece[]>();
  for (const piece of pieces) for (const name of piece.names) named.set(name, [...(named.get(name) ?? []), piece]);
  const uses = new Map(pieces.map((piece) => [piece, piece.source.flatMap(usesIn)]));
  const reachedFrom = (names: readonly string[]): Set<string> => {
    const found = new Set(names);
    for (const name of found)
      for (const piece of named.get(name) ?? []) for (const each of uses.get(piece) ?? []) found.add(each);
    return found;
  };
  const used = reachedFrom(
    definitions.flatMap(({ node, qualifiedName = '' }) => [
      ...usesIn(node),
      ...qualifiedName.split(/\W+/).slice(0, -1),
    ]),
  );
  // Of two with one name, it is not known which is meant.
  const isUsed = ({ names, place }: Piece): boolean =>
    names.some((name) => used.has(name) && named.get(name)?.every((other) => other.place === place));
  return pieces.map((piece): Part => {
    const behind = [...reachedFrom(uses.get(piece) ?? [])].flatMap((name) => named.get(name) ?? []);
    const hash = createHash('sha256');
    for (const { place, form } of [piece, ...behind]) hash.update(`${place} ${form}\n`);
    return {
      start: piece.node.start,
      form: hash.digest('hex'),
      isCovered: piece.isIdle || isUsed(piece),
      exportedAs: !piece.isIdle && isExported(file, piece) ? `${piece.place}${piece.names}` : undefined,
    };
  });
}
