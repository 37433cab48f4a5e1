import type { Parse, SyntaxTree } from '@isl-lang/source-syntax/tree-sitter';
import { descendantsOf, type Node } from '../compiled/file.js';

/** Valid C that the grammar cannot read. With a `type`, it comes back into the tree as a leaf. */
interface Gap {
  start: number;
  end: number;
  type?: 'attribute_specifier' | 'unread';
}

const COMMENT = /\/\*[\s\S]*?\*\/|\/\/(?:\\\r?\n|.)*/;
const QUOTED = /"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\.)*'/;
const TEXT = new RegExp(`${COMMENT.source}|${QUOTED.source}`, 'g');
const DIRECTIVE = /^[ \t]*#(?:\\\r?\n|.)*/gm;
const ONLY_CPP = /^[ \t]*#[ \t]*(?:ifdef[ \t]+|if[ \t]+defined[ \t(]+)__cplusplus[ \t)]*$[^#]*#[ \t]*endif/gm;
const ENUM_ATTRIBUTE = /(?<=\benum\s+)__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)/g;

const blank = ({ length }: string): string => ' '.repeat(length);
const holds = (outer: Gap | Node, inner: Gap): boolean => outer.start <= inner.start && inner.end <= outer.end;

function spansOf(text: string, pattern: RegExp, type?: Gap['type']): Gap[] {
  return [...text.matchAll(pattern)].map(({ 0: { length }, index }) => ({ start: index, end: index + length, type }));
}

function without(text: string, gaps: readonly Gap[]): string {
  return gaps.reduce((rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end), text);
}

/** The grammar ends a directive at a block comment. */
function commentsInDirectives(text: string, code: string): Gap[] {
  const directives = spansOf(code, DIRECTIVE).reverse();
  return spansOf(text, TEXT).filter((each) => {
    while ((directives.at(-1)?.end ?? each.end) < each.end) directives.pop();
    const line = directives.at(-1);
    const isInside = line && holds(line, each) && text.startsWith('/*', each.start);
    return isInside && /\S/.test(text.slice(each.end, line.end).replace(COMMENT, ''));
  });
}

/** After blanks, the grammar takes the next line for the value of an empty macro. So the line ends before them. */
function endedEarly(text: string, code: string): string {
  let [done, from] = ['', 0];
  for (const { start, end } of spansOf(code, DIRECTIVE)) {
    let last = end;
    while (last > start && /[\s\\]/.test(text[last - 1] as string)) last--;
    if (last === end || !/^(?:\s|\\\r?\n)*$/.test(text.slice(last, end))) continue;
    done += `${text.slice(from, last)}\n${' '.repeat(end - last - 1)}`;
    from = end;
  }
  return done + text.slice(from);
}

/** What lies between each pair of outermost braces, unless it defines a macro that the rest may use. */
function bodiesIn(code: string): Gap[] {
  const bodies: Gap[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: brace, index } of code.replace(DIRECTIVE, blank).matchAll(/[{}]/g)) {
    if (brace === '{' && depth++ === 0) start = index + 1;
    if (brace === '}' && --depth === 0) bodies.push({ start, end: index, type: 'unread' });
  }
  const isContained = ({ start, end }: Gap): boolean => !/#\s*(?:define|undef|include)/.test(code.slice(start, end));
  return depth === 0 ? bodies.filter(isContained) : [];
}

/** Gives the nodes their text as written. */
function restore(root: Node, text: string, gaps: readonly Gap[]): void {
  for (const node of descendantsOf(root)) node.text = text.slice(node.start, node.end);
  for (const gap of gaps) {
    const { start, end, type } = gap;
    const owner = descendantsOf(root).findLast((node) => holds(node, gap));
    if (!type || !owner) continue;
    owner.children.push({ type, isNamed: true, start, end, text: text.slice(start, end), children: [] });
    owner.children.sort((a, b) => a.start - b.start);
  }
}

/** The grammar has no preprocessor. A body that it cannot read is left out, so that the rest of the file counts. */
export function parseC(parse: Parse, text: string): SyntaxTree {
  const code = text.replace(TEXT, blank);
  let gaps = [
    ...commentsInDirectives(text, code),
    ...spansOf(code, ONLY_CPP).filter(({ start, end }) => /^[^;]*[{}][^;]*$/.test(code.slice(start, end))),
    ...spansOf(code, ENUM_ATTRIBUTE, 'attribute_specifier'),
  ];
  const read = (): SyntaxTree => parse(endedEarly(without(text, gaps), code));
  let tree = read();
  if (tree.error) {
    const known = endedEarly(without(text, gaps), code);
    const isReadable = ({ start, end }: Gap): boolean =>
      ['void f() ', 'int x[] = ', 'struct s ', 'enum e '].some(
        (lead) => !parse(`${lead}{${known.slice(start, end)}};`).error,
      );
    const bodies = bodiesIn(without(code, gaps)).filter((body) => !isReadable(body));
    gaps = [...gaps.filter((gap) => !bodies.some((body) => holds(body, gap))), ...bodies];
    tree = read();
  }
  if (tree.error)
    return { ...tree, error: { ...tree.error, message: `${tree.error.message} (it is read before preprocessing)` } };
  restore(tree.root, text, gaps);
  // A directive in an unread body must not be lost.
  const hidden = spansOf(text, TEXT)
    .filter((each) => text[each.start] === '/' && gaps.some((gap) => holds(gap, each)))
    .map(({ start, end }) => ({
      type: 'comment',
      isNamed: true,
      start,
      end,
      text: text.slice(start, end),
      children: [],
    }));
  return { ...tree, comments: [...tree.comments, ...hidden].sort((a, b) => a.start - b.start) };
}
