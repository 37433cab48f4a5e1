import { type Comment, type Node, type ParserOptions, type Program, parseSync, visitorKeys } from 'oxc-parser';
import { crashesParser } from './nesting.js';

export type * as Syntax from 'oxc-parser';

export interface JavaScriptTree {
  /** ESTree, with TypeScript's nodes and without nodes for parentheses. It is empty if there is an error. */
  program: Program;
  /** In the order of the source. */
  comments: Comment[];
  /** The first one. */
  error?: { message: string; start: number };
}

/** A tree without an error is no deeper, so that its readers may recurse. */
const MAX_DEPTH = 400;
const MAX_LENGTH = 2_000_000;

/** In the order of the source. */
export function childNodes(node: Node): Node[] {
  const slots = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
  const children: Node[] = [];
  for (const key of visitorKeys[node.type] ?? []) {
    const slot = slots[key];
    for (const child of Array.isArray(slot) ? slot : [slot]) if (child) children.push(child);
  }
  return children;
}

function refusal(message: string, start = 0): JavaScriptTree {
  const program: Program = { type: 'Program', body: [], sourceType: 'module', hashbang: null, start: 0, end: 0 };
  return { program, comments: [], error: { message, start } };
}

function firstTooDeep(program: Program): Node | undefined {
  let level: Node[] = [program];
  for (let depth = 0; depth < MAX_DEPTH && level.length > 0; depth++) level = level.flatMap(childNodes);
  return level[0];
}

function parseAs(text: string, options: ParserOptions): JavaScriptTree {
  const tooDeep = `the code is nested more than ${MAX_DEPTH} levels deep`;
  if (crashesParser(text, options)) return refusal(tooDeep);
  const { program, comments, errors } = parseSync('source', text, options);
  const error = errors.find(({ severity }) => severity === 'Error');
  if (error) return refusal(error.message, error.labels.at(-1)?.start);
  const deepest = firstTooDeep(program);
  return deepest ? refusal(tooDeep, deepest.start) : { program, comments };
}

/** The name's extension chooses between JavaScript and TypeScript, and between a module and CommonJS. */
export function parseJavaScript(fileName: string, text: string): JavaScriptTree {
  if (text.length > MAX_LENGTH) return refusal(`the file is longer than ${MAX_LENGTH} characters`);
  const [, format, letter, markup] = /\.([cm]?)([jt])s(x?)$/.exec(fileName.toLowerCase()) ?? [];
  const typed = /\.d\.[cm]?ts$/i.test(fileName) ? 'dts' : markup ? 'tsx' : 'ts';
  const options = { lang: letter === 't' ? typed : 'jsx', preserveParens: false, showSemanticErrors: true } as const;
  const asModule = parseAs(text, { ...options, sourceType: 'module' });
  if (!asModule.error || format === 'm') return asModule;
  const asScript = parseAs(text, { ...options, sourceType: 'commonjs' });
  return asScript.error && asScript.error.start <= asModule.error.start ? asModule : asScript;
}
