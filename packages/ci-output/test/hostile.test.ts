import { printable } from '@isl-lang/evidence/internal/text';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { hostileText } from '../../../tooling/support/hostile.js';
import { named, readCommands, readMarkdown, readXml } from '../../../tooling/support/readers.js';
import { DIAGNOSTIC_FORMATS, formatDiagnostics, formatResult, OUTPUT_FORMATS } from '../src/index.js';
import { holding } from './sample.js';
import { readSarif } from './sarif-reader.js';

// A reason or an error message may span lines, which changes how many lines there are and nothing else.
const shapeOf = (elements) =>
  elements.filter(({ name }) => name !== 'br').map(({ name, attributes }) => [name, ...Object.keys(attributes)]);
const visibleText = hostileText.filter((text) => text.trim() !== '');
const always = (texts, check) => fc.assert(fc.property(texts, (text) => void check(text)));

const diagnosed = (text, format) => {
  const diagnostics = [{ severity: 'error', code: 'syntax', message: text, file: text, line: 1, column: 1, length: 1 }];
  return formatDiagnostics([{ path: text, diagnostics, clauses: [] }], format, { sources: new Map([[text, text]]) });
};

const RENDERERS = [
  ...OUTPUT_FORMATS.map((format) => [`a result as ${format}`, (text) => formatResult(holding(text), format)]),
  ...DIAGNOSTIC_FORMATS.map((format) => [`diagnostics as ${format}`, (text) => diagnosed(text, format)]),
];

it.each(RENDERERS)('lets no text in %s command a CI runner or steer a terminal', (_, render) => {
  const commandsIn = (log) => readCommands(log).map(({ name, properties }) => [name, ...Object.keys(properties)]);
  const expected = commandsIn(render('plain'));
  always(hostileText, (text) => {
    const log = render(text);
    expect(commandsIn(log)).toEqual(expected);
    expect(log.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/u);
    expect(log).not.toMatch(/^PROVEN/m);
  });
});

it.each(RENDERERS)('gets through long runs of one character in %s', (_, render) => {
  for (const unit of ['\ufeff', ' ', '#', ':', ':a', '_', '\\']) {
    expect(render(`${unit.repeat(20_000)}x`)).toMatch(/\n$/);
  }
});

it('keeps text as it is in JSON', () => {
  always(hostileText, (text) => {
    expect(JSON.parse(formatResult(holding(text), 'json')).clauseResults).toEqual(holding(text).clauseResults);
    expect(JSON.parse(formatResult(holding(text), 'ci')).violations[0].expression).toBe(text);
  });
});

it('keeps text as text in annotations', () => {
  always(hostileText, (text) => {
    const violation = readCommands(formatResult(holding(text), 'github'))[2];
    expect(violation.properties.file).toBe(printable(text));
    expect(violation.message.split('\n')).toContain(printable(text));
  });
});

it('keeps text as text in JUnit', () => {
  const expected = shapeOf(readXml(formatResult(holding('plain'), 'junit')));
  always(hostileText, (text) => {
    const elements = readXml(formatResult(holding(text), 'junit'));
    expect(shapeOf(elements)).toEqual(expected);
    expect(named(elements, 'failure')[1].text.split('\n')).toContain(printable(text));
  });
});

it('keeps text as text in Markdown', () => {
  const expected = shapeOf(readMarkdown(formatResult(holding('plain'), 'markdown')));
  always(visibleText, (text) => {
    const elements = readMarkdown(formatResult(holding(text), 'markdown'));
    expect(shapeOf(elements)).toEqual(expected);
    expect(named(elements, 'code')[0].text.trim()).toBe(printable(text).trim());
    expect(named(elements, 'td')[4].text).toContain(printable(`in test ${JSON.stringify(text)}`));
  });
});

it('keeps text as text in SARIF, with no placeholder and no link', () => {
  always(hostileText, (text) => {
    const messages = readSarif(formatResult(holding(text), 'sarif')).results.map(({ message }) => message.text);
    expect(messages).toHaveLength(6);
    for (const message of messages) expect(message.replace(/\{\{|\}\}/g, '')).not.toMatch(/[{}]|\]\(/);
    expect(messages[1].replace(/([{}])\1/g, '$1').split('\n')).toContain(printable(text).replaceAll('](', '] ('));
  });
});
