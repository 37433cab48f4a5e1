import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { parseFragment } from 'parse5';
import { SaxesParser } from 'saxes';

export interface Element {
  name: string;
  attributes: Record<string, string>;
  /** With the text of its descendants. */
  text: string;
}

/** The elements in document order. Throws unless the XML is well formed. */
export function readXml(xml: string): Element[] {
  const parser = new SaxesParser();
  const all: Element[] = [];
  const open: Element[] = [];
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes: { ...attributes }, text: '' };
    all.push(element);
    open.push(element);
  });
  parser.on('text', (text) => {
    for (const element of open) element.text += text;
  });
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  return all;
}

const textOf = (node): string => node.value ?? (node.childNodes ?? []).map(textOf).join('');

function elementsOf(node): Element[] {
  const inner = (node.childNodes ?? []).flatMap(elementsOf);
  if (!node.tagName) return inner;
  const attributes = Object.fromEntries(node.attrs.map(({ name, value }) => [name, value]));
  return [{ name: node.tagName, attributes, text: textOf(node) }, ...inner];
}

/** The elements that a browser makes of GitHub's Markdown. Nothing is sanitised, so markup that slips through shows. */
export function readMarkdown(markdown: string): Element[] {
  const html = micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
  return elementsOf(parseFragment(html));
}

export const named = (elements: Element[], name: string): Element[] =>
  elements.filter((element) => element.name === name);

export interface WorkflowCommand {
  name: string;
  properties: Record<string, string>;
  message: string;
}

/** Every line that a CI runner could obey, read more eagerly than runners do. */
export function readCommands(log: string): WorkflowCommand[] {
  return log.split(/[\r\n\x85\u2028\u2029]/).flatMap((line) => {
    if (/##(vso)?\[/.test(line.replace(/\p{DI}/gu, ''))) return { name: 'legacy', properties: {}, message: line };
    if (!/^\s*::/.test(line.replace(/\p{DI}/gu, ''))) return [];
    const [, name = 'broken', list = '', message = ''] = /^::(\w+) ?(.*?)::(.*)$/.exec(line) ?? [];
    const pairs = list.split(',').map((pair) => pair.split(/=(.*)/, 2).map(decodeURIComponent));
    return { name, properties: Object.fromEntries(pairs), message: decodeURIComponent(message) };
  });
}
