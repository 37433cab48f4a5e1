const CLOSING: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const PIECES = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[()[\]{}]/g;
const MAX_LENGTH = 10_000;
const MAX_CALLS = 50;

/** The text inside the bracket that `text` starts with. */
function insideBrackets(text: string): string | undefined {
  const open: string[] = [];
  for (const { 0: piece, index } of text.matchAll(PIECES)) {
    if (Object.hasOwn(CLOSING, piece)) open.push(CLOSING[piece] as string);
    else if (piece.length === 1 && open.pop() !== piece) return undefined;
    if (open.length === 0) return text.slice(1, index);
  }
  return undefined;
}

/** What stands between the brackets of each `name(…)` in these comments. */
export function callsShownIn(comments: readonly string[], name: string): string[] {
  const text = comments.join('\n').replace(/^[ \t]*(?:\/\/+|#+|\*(?!\/)|\.\.\. )/gm, '');
  return [...text.matchAll(/[\p{L}\p{N}_$]+(?=\()/gu)]
    .filter(([word]) => word === name)
    .slice(0, MAX_CALLS)
    .flatMap(({ index }) => insideBrackets(text.slice(index + name.length, index + MAX_LENGTH)) ?? []);
}
