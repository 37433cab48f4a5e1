import type { Node } from '../../compiled/file.js';

/** Children by their role. A list gives several the same one. */
export type Parts = Record<string, Node | readonly Node[] | undefined>;

export class ParseError extends Error {
  constructor(
    message: string,
    readonly start: number,
  ) {
    super(message);
  }
}

export const KEYWORDS = new Set(
  `addrspace align allowzero and anyframe anytype asm break callconv catch comptime const continue defer else enum
  errdefer error export extern fn for if inline linksection noalias noinline nosuspend opaque or orelse packed pub resume
  return struct suspend switch test threadlocal try union unreachable var volatile while`.split(/\s+/),
);
const FORMS = Object.entries({
  space: /\s+|\/\/.*/,
  string: /"(?:[^"\\\n]|\\.)*"/,
  multiline_string: /(?:\\\\.*\s*)*\\\\.*/,
  character: /'(?:[^'\\\n]|\\.)*'/,
  identifier: /[A-Za-z_]\w*|@"(?:[^"\\\n]|\\.)*"/,
  builtin: /@\w+/,
  number: /0x[\da-fA-F_]+(?:\.[\da-fA-F_]+)?(?:[pP][-+]?[\d_]+)?|\d[\d_]*(?:\.[\d_]+)?(?:[eE][-+]?[\d_]+)?\w*/,
  mark: /\.\.\.?|\.[*?]|=>|\+\+|\*\*|\|\||(?:<<\|?|>>|[-+*][%|]?|[/%&|^=!<>])=?|[()[\]{},;:.?~]/,
});
const TOKEN = new RegExp(FORMS.map(([, { source }]) => `(${source})`).join('|'), 'y');
const MAX_DEPTH = 400;

/** A cursor over the tokens of a file. The type of a keyword or a mark is its text. */
export class Tokens {
  readonly comments: Node[] = [];
  private readonly all: Node[] = [];
  private at = 0;
  private depth = 0;
  private readonly heights = new Map<Node, number>();

  constructor(private readonly source: string) {
    for (let start = 0; start < source.length; start = TOKEN.lastIndex) {
      TOKEN.lastIndex = start;
      const [text, ...groups] = TOKEN.exec(source) ?? [];
      if (!text) throw new ParseError(`cannot read '${source[start]}'`, start);
      const form = FORMS[groups.findIndex(Boolean)]?.[0] as string;
      const isNamed = form !== 'mark' && !KEYWORDS.has(text);
      const token = { type: isNamed ? form : text, isNamed, start, end: start + text.length, text, children: [] };
      if (form !== 'space') this.all.push(token);
      else if (text.startsWith('//')) this.comments.push(token);
    }
  }

  peek(ahead = 0): Node {
    const end = this.source.length;
    return this.all[this.at + ahead] ?? { type: 'end', isNamed: false, start: end, end, text: '', children: [] };
  }

  /** Whether these come next, in this order. */
  sees(...types: string[]): boolean {
    return types.every((type, ahead) => this.peek(ahead).type === type);
  }

  /** Takes the next one if it is any of these. */
  take(...types: string[]): Node | undefined {
    return types.includes(this.peek().type) ? this.all[this.at++] : undefined;
  }

  expect(type: string): Node {
    return this.take(type) ?? this.fail(/^[a-z]/.test(type) ? type : `'${type}'`);
  }

  fail(expected: string): never {
    throw new ParseError(`expected ${expected}`, this.peek().start);
  }

  /** Items with commas between them, and the closing mark. */
  list(closing: string, read: () => Node): Node[] {
    const items: Node[] = [];
    while (!this.sees(closing)) {
      items.push(read());
      if (!this.take(',')) break;
    }
    this.expect(closing);
    return items;
  }

  /** A node from `first` to the last token taken. */
  node(type: string, { start }: Node, parts: Parts = {}): Node {
    const end = this.all[this.at - 1]?.end ?? start;
    const given = Object.entries(parts).flatMap(([field, part]) =>
      [part ?? []].flat().map((child) => ({ field, child })),
    );
    const height = given.reduce((most, { child }) => Math.max(most, this.heights.get(child) ?? 0), 0) + 1;
    this.limit(height);
    const children = given.map(({ field, child }) => ({ ...child, field }));
    const node = { type, isNamed: true, start, end, text: this.source.slice(start, end), children };
    this.heights.set(node, height);
    return node;
  }

  nested(read: () => Node): Node {
    this.limit(++this.depth);
    const node = read();
    this.depth--;
    return node;
  }

  private limit(depth: number): void {
    if (depth > MAX_DEPTH)
      throw new ParseError(`the code is nested more than ${MAX_DEPTH} levels deep`, this.peek().start);
  }
}
