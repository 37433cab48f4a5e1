import { parseJavaScript } from '@isl-lang/source-syntax/javascript';
import type { Site } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { commentsOf } from '../source/comments.js';
import { perScript, type Script } from '../source/script.js';
import type { Node } from '../source/syntax.js';

interface Tag {
  tag: string;
  /** In TypeScript's spelling. */
  type?: string;
  name: string;
  isOptional: boolean;
}

const OBJECT = /\b[Oo]bject\b/;

function closingBrace(text: string): number {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    depth += Number(text[at] === '{') - Number(text[at] === '}');
    if (depth === 0) return at;
  }
  return text.length;
}

function asTypeScript(type: string): string {
  return type
    .replace(
      /('[^']*'|"[^"]*")|\.(?=<)|\b(Number|String|Boolean|BigInt)\b/g,
      (_, quoted, boxed) => quoted ?? boxed?.toLowerCase() ?? '',
    )
    .replace(/^\*$/, 'any')
    .replace(/^!|=$/g, '')
    .replace(/^\?(.+)$|^(.+)\?$/s, '($1$2) | null');
}

function readTag(tag: string, text: string): Tag {
  const [, early, body = text] = /^([\w$.]+)\s+(\{.*)$/s.exec(text) ?? [];
  const end = body.startsWith('{') ? closingBrace(body) : -1;
  const type = end < 0 ? undefined : body.slice(1, end).trim();
  const [, bracket, name = ''] =
    /^\s*(\[?)\s*((?:[\p{ID_Continue}$.]|\[\]|-(?=\w))+)/u.exec(early ?? body.slice(end + 1)) ?? [];
  return { tag, type: type && asTypeScript(type), name, isOptional: bracket === '[' || Boolean(type?.endsWith('=')) };
}

function tagsIn(comments: readonly Site[]): Tag[] {
  return comments.flatMap(({ text }) => {
    if (!text.startsWith('/**')) return [];
    const [, ...parts] = text
      .slice(3, -2)
      .replace(/^[ \t]*\*/gm, '')
      .split(/(?:^|\s)@(?=[a-z])/);
    return parts.map((part) => {
      const tag = /^\w+/.exec(part)?.[0] ?? '';
      return readTag(tag, part.slice(tag.length).trim());
    });
  });
}

function objectText(tags: readonly Tag[], prefix: string): string | undefined {
  const own = tags.filter(({ name }) => name.startsWith(prefix) && !name.slice(prefix.length).includes('.'));
  const fields = own.map(
    (tag) => `'${tag.name.slice(prefix.length)}'${tag.isOptional ? '?' : ''}: ${textOf(tag, tags)}`,
  );
  return own.length > 0 ? `{ ${fields.join('; ')} }` : undefined;
}

/** `@param {Object} order` takes its fields from tags such as `@param {number} order.total`. */
function textOf({ type = 'any', name }: Tag, tags: readonly Tag[]): string {
  const fields = objectText(tags, `${name}.`) ?? objectText(tags, `${name}[].`);
  return fields ? type.replace(OBJECT, () => fields) : type;
}

/** The tree is apart from the file's, so its nodes have no scope and no place. */
export function parseType(text: string): Node {
  const [alias] = parseJavaScript('type.ts', `type T = ${text}`).program.body;
  if (alias?.type !== 'TSTypeAliasDeclaration') throw new Unsupported(`the JSDoc type {${text}}`);
  return alias.typeAnnotation;
}

export function documentedParameters(comments: readonly Site[]): { name: string; type?: string; isRest: boolean }[] {
  // An earlier comment is about something else, as are the parameters of an overload or a callback.
  const tags =
    comments
      .map((comment) => tagsIn([comment]))
      .filter((all) => !all.some(({ tag }) => tag === 'overload' || tag === 'callback'))
      .map((all) => all.filter(({ tag }) => /^(param|arg|argument)$/.test(tag)))
      .findLast((own) => own.length > 0) ?? [];
  return tags
    .filter(({ name }) => !name.includes('.'))
    .map((tag) => {
      const type = textOf(tag, tags).replace(/^\.\.\.(.*)$/s, '($1)[]');
      return {
        name: tag.name,
        isRest: tag.type?.startsWith('...') === true,
        type: tag.type && (tag.isOptional ? `(${type}) | undefined` : type),
      };
    });
}

export function documented(comments: readonly Site[], ...names: string[]): string | undefined {
  return tagsIn(comments).findLast(({ tag }) => names.includes(tag))?.type;
}

/** The `Object` in `?Object` or `Object[]` has the properties, and any other type has them as well as its own. */
function typedefText({ type }: Tag, properties: readonly Tag[]): string {
  const fields = objectText(properties, '');
  if (!fields || !type) return fields ?? type ?? 'any';
  return OBJECT.test(type) ? type.replace(OBJECT, () => fields) : `(${type}) & ${fields}`;
}

/** The names that a `@template` binds somewhere in the file. */
export const templatesOf = perScript((script: Script): Set<string> => {
  const lines = commentsOf(script).flatMap(({ text }) => [
    ...text.matchAll(/@template\s+(?:\{.*\}\s*)?((?:\[?[\w$]+[^,\s]*,\s*)*\[?[\w$]+)/g),
  ]);
  return new Set(lines.flatMap(([, names = '']) => names.split(',').flatMap((each) => /[\w$]+/.exec(each) ?? [])));
});

/** The text of each `@typedef` of the file. A name that has two meanings may be anything. */
export const typedefsOf = perScript((script: Script): Map<string, string> => {
  const typedefs = new Map<string, string>();
  for (const comment of commentsOf(script).filter(({ text }) => text.includes('@typedef'))) {
    const groups: Tag[][] = [];
    for (const tag of tagsIn([comment])) {
      if (tag.tag === 'typedef') groups.push([tag]);
      else if (/^prop(erty)?$/.test(tag.tag)) groups.at(-1)?.push(tag);
    }
    for (const [typedef, ...properties] of groups as [Tag, ...Tag[]][]) {
      const text = typedefText(typedef, properties);
      typedefs.set(typedef.name, (typedefs.get(typedef.name) ?? text) === text ? text : 'any');
    }
  }
  return typedefs;
});
