import { parseExpression } from '@isl-lang/isl-parser';
import type { Site } from '../ir/program.js';

export interface Directive {
  /** As written. It is empty if the marker is not followed by a colon and a name. */
  name: string;
  argument: string;
  /** From its `@` to the end of its first line. */
  site: Site;
}

/** Near misses count, so that a misspelt directive is reported and not skipped. */
const MARKER =
  /(?<![\w`'"]|\w[./])@(?:isl|kern)(?:\s*:\s*(\w*)|(?=[\s._-]\s*(?:requires|ensures|invariant|decreases|implements|safe)\b))/gi;
const OPENING = /^\s*(?:[rRuU]?"""|[rRuU]?'''|\/\*+!?|\/\/+!?|#+|\*+(?!\/))?/;
const CLOSING = /(?:\*+\/|"""|''')\s*$/;
const LEFT_OPEN = /(?:[-+*/%<>=&|^,?:([\\]|\b(?:and|or|not|implies|iff|in|if|else))$/;
const GOES_ON =
  /^(?:&&|\|\||[<>=!]=|[<>+?:)\]]|\.\w|[-*/%] +[\w.]+ *(?:[-+*/%<>=!&|]|$)|(?:and|or|implies|iff|else)\b)/;
/** Prose and bullets start like this too. */
const MAY_GO_ON = /^(?:[-*/%&|^]|(?:if|not|in|is|xor)\b)/;
const JOINS_CLAIMS = /^(?:&&|\|\||(?:and|or|implies|iff)\b)/;
const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/g;

interface Line {
  text: string;
  site: Site;
}

/** Without comment markers. */
function linesOf(comment: Site): Line[] {
  let line = comment.line;
  return [...comment.text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)].flatMap(({ 1: whole = '', index }, at): Line[] => {
    const lead = OPENING.exec(whole)?.[0].length ?? 0;
    const isBlock = !/^(?:\/\/|#)/.test(comment.text);
    const text = (isBlock ? whole.slice(lead).replace(CLOSING, '') : whole.slice(lead)).trimEnd();
    const [start, column] = [comment.start + index + lead, (at === 0 ? comment.column : 1) + lead];
    return index === comment.text.length
      ? []
      : [{ text, site: { ...comment, text, start, end: start + text.length, line: line++, column } }];
  });
}

function withoutRemark(text: string): string {
  const at = text.replace(QUOTED, (quoted) => '_'.repeat(quoted.length)).indexOf('#');
  return at < 0 ? text : text.slice(0, at).trimEnd();
}

function isUnfinished(text: string): boolean {
  const bare = text.replace(QUOTED, '""');
  return LEFT_OPEN.test(bare) || bare.split(/[([]/).length > bare.split(/[)\]]/).length;
}

/** Its argument with the line, if that belongs to it. To drop such a line would be to prove half of a claim. */
function continued({ argument, site: start }: Directive, { text, site }: Line, isNext: boolean): string | undefined {
  const [before, rest] = [withoutRemark(argument), text.trim()];
  const joined = `${before.replace(/\\$/, '').trimEnd()} ${rest}`.trim();
  const parses = (): boolean => parseExpression(joined, { host: true }).expression !== undefined;
  if (!isNext) return JOINS_CLAIMS.test(rest) && parses() ? joined : undefined;
  const isIndented = site.column + text.indexOf(rest) > start.column;
  const goesOn = MAY_GO_ON.test(rest) && (isIndented || parses());
  return isUnfinished(before) || GOES_ON.test(rest) || goesOn ? joined : undefined;
}

/** A directive goes on over the next line if it is unfinished, or if that line starts with an operator. */
export function directivesIn(comments: readonly Site[]): Directive[] {
  const directives: Directive[] = [];
  let open: { directive: Directive; line: number; isAfterBlank?: boolean } | undefined;
  for (const { text, site } of comments.flatMap(linesOf)) {
    const markers = [...text.matchAll(MARKER)];
    if (markers.length === 0 && open?.line === site.line - 1) {
      const { directive, isAfterBlank } = open;
      const isBlank = text.trim() === '';
      const argument = isBlank ? directive.argument : continued(directive, { text, site }, !isAfterBlank);
      directive.argument = argument ?? directive.argument;
      open = argument === undefined ? undefined : { directive, line: site.line, isAfterBlank: isBlank };
    }
    for (const [at, { 0: marker, 1: name = '', index }] of markers.entries()) {
      const written = text.slice(index, markers[at + 1]?.index).trimEnd();
      const start = site.start + index;
      const place = { ...site, text: written, start, end: start + written.length, column: site.column + index };
      const directive = { name, argument: written.slice(marker.length).trim().replace(/\s*;$/, ''), site: place };
      directives.push(directive);
      open = { directive, line: site.line };
    }
  }
  return directives;
}

export function directiveText({ name, argument, site }: Directive): string {
  return name ? `${name}${argument && !argument.startsWith('(') ? ' ' : ''}${argument}` : site.text;
}

/** One that is misspelt may have been meant to rule out the very input that would break the rest. */
export function mayBeRequires({ name }: Directive): boolean {
  return /^(?:req|pre|assum|$)/i.test(name);
}
