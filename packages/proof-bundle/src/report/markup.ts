import { xmlText } from '@isl-lang/evidence/internal/text';

/** Text that is known to be HTML. Whatever else goes into a page is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(sourceOf).join('');
  return content === false || content === undefined ? '' : xmlText(String(content));
}

export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, at) => part + sourceOf(contents[at])).join(''));
}

/** Keeps the line breaks, which escaping would spell out. */
export function lines(text: string): Content {
  return text.split(/\r?\n/).map((line, at) => html`${at > 0 && html`<br>`}${line}`);
}
