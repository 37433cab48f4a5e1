import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hostileText } from '../../../tooling/support/hostile.js';
import { named, readMarkdown, readXml } from '../../../tooling/support/readers.js';
import {
  detailsOf,
  markdownCode,
  markdownText,
  placeText,
  printable,
  titleOf,
  valueText,
  xmlText,
} from '../src/text.js';

const always = (check) => fc.assert(fc.property(hostileText, (text) => void check(text)));

describe('escapes', () => {
  it('leave ordinary text alone, and their own output too', () => {
    expect(printable('café 😀 a::b # [1]')).toBe('café 😀 a::b # [1]');
    expect(printable('a\n\x1b\u202e##[error]')).toBe('a\\n\\u001b\\u202e#\\#[error]');
    always((text) => expect(printable(printable(text))).toBe(printable(text)));
  });

  it('come back from XML as the printable text', () => {
    always((text) => {
      const [escaped, shown] = [xmlText(text), printable(text)];
      expect(readXml(`<a b="${escaped}" c='${escaped}'>${escaped}</a>`)).toEqual([
        { name: 'a', attributes: { b: shown, c: shown }, text: shown },
      ]);
    });
  });

  it.each([
    ['text', markdownText, []],
    ['code', markdownCode, ['code']],
  ])('come back from a Markdown cell as %s', (_, toMarkdown, inner) => {
    always((drawn) => {
      const text = drawn.trim() === '' ? 'x' : drawn;
      const elements = readMarkdown(`| a | b |\n| - | - |\n| ${toMarkdown(text)} | end |`);
      const names = elements.map(({ name }) => name);
      expect(names.slice(names.indexOf('td'))).toEqual(['td', ...inner, 'td']);
      expect(named(elements, 'td').map((cell) => cell.text.trim())).toEqual([printable(text).trim(), 'end']);
    });
  });

  it('break up mentions, issue numbers and emoji, which GitHub finds after rendering', () => {
    expect(markdownText('@team #12 :tada:')).toBe('@<!-- -->team \\#<!-- -->12 :<!-- -->tada:');
  });
});

describe('detailsOf', () => {
  const details = (counterexample, more = {}) =>
    detailsOf({
      type: 'postcondition',
      status: 'violated',
      expression: 'result > n',
      counterexample: { input: { n: 1, other: 2 }, confirmed: true, ...counterexample },
      ...more,
    });

  it('gives the values, the inputs that the clause names, the test and the next step', () => {
    expect(details({ values: { left: 0, right: 1 } }, { test: 'adds', suggestion: 'look here' })).toEqual([
      'left 0, right 1, with n = 1, in test "adds"',
      'look here',
    ]);
  });

  it('says how the call ended when there are no values', () => {
    expect(details({ result: [0] })).toEqual(['returned [0], with n = 1, other = 2']);
    expect(details({ error: { code: 'FULL' } })).toEqual(['failed with "FULL", with n = 1, other = 2']);
  });

  it('says when the real code has not been seen to do it', () => {
    expect(details({ confirmed: false })).toEqual(['with n = 1, other = 2, not confirmed by a run']);
  });

  it('shows long values where they differ', () => {
    const [line] = details({ values: { left: `${'x'.repeat(500)}one`, right: `${'x'.repeat(500)}two` } });
    expect(line).toMatch(/^left \.\.\.x{40}one", right \.\.\.x{40}two"/);
    expect(valueText('😀'.repeat(200))).toMatch(/^"(😀)+\.\.\.$/u);
  });

  it("leaves a seal's example to its reason", () => {
    expect(details({ values: { this: -1 } }, { type: 'seal', suggestion: 'undo it' })).toEqual(['undo it']);
  });
});

it.each([
  [printable, 'a\tb\ud800', 'a b\\ud800'],
  [printable, '##vso[x] #\u200b#\u200b[x] #a#[x] ##a[x]', '#\\#vso[x] #\\\u200b#\u200b[x] #a#[x] ##a[x]'],
  [xmlText, `&<>"'`, '&amp;&lt;&gt;&quot;&#39;'],
  [markdownText, 'a_b _c_ 1_2', 'a_b \\_c\\_ 1_2'],
  [markdownText, 'http://a.b WWW.a.b', 'http\\://a.b WWW\\.a.b'],
  [markdownText, '#a a: b: :+1:', '\\#a a: b: :<!-- -->+1:'],
  [markdownCode, '  ', ''],
  [markdownCode, 'a < b || c', '`a < b \\|\\| c`'],
  [markdownCode, 'a\\|b', '<code>a\\\\\\|b</code>'],
  [markdownCode, '`a`', '<code>\\`a\\`</code>'],
  [markdownCode, '<B>', '<code>&lt;B&gt;</code>'],
])('escapes case %#', (escaped, text, expected) => {
  expect(escaped(text)).toBe(expected);
});

it.each([
  [[1, 'a', null, {}], '[1, "a", null, {}]'],
  [{ a: { b: true }, c: [] }, '{ a: { b: true }, c: [] }'],
  [{ $isl: 'redacted', value: 'hunter2' }, '[REDACTED]'],
  [{ $isl: 'bigint', value: '5' }, '5'],
  [{ $isl: 'set', value: [1, 2] }, '[1, 2]'],
  [{ $isl: 'new' }, 'null'],
  ['x'.repeat(158), `"${'x'.repeat(158)}"`],
  ['x'.repeat(159), `"${'x'.repeat(159)}...`],
])('spells value %#', (value, text) => {
  expect(valueText(value)).toBe(text);
});

it('names a place by its file and line', () => {
  const places = [{ file: 'a.isl', line: 3, column: 1 }, { line: 3, column: 1 }, undefined];
  expect(places.map(placeText)).toEqual(['a.isl:3', 'line:3', '']);
});

it.each([
  [{ type: 'postcondition', behavior: 'Pay', outcome: 'success' }, 'Pay, on success'],
  [{ type: 'postcondition', behavior: 'Pay', outcome: 'always' }, 'Pay postcondition'],
  [{ type: 'invariant', entity: 'User' }, 'User invariant'],
  [{ type: 'invariant' }, 'Domain invariant'],
] as const)('gives %j a title', (clause, title) => {
  expect(titleOf(clause)).toBe(title);
});

describe('the details of', () => {
  const details = (fields) =>
    detailsOf({ type: 'postcondition', status: 'violated', expression: 'größe > $n_1', ...fields });
  const failure = (fields, more = {}) =>
    details({ counterexample: { input: {}, confirmed: true, ...fields }, ...more });
  const x = (count) => 'x'.repeat(count);

  it.each([
    [{}, []],
    [{ suggestion: 'look' }, ['look']],
    [{ suggestion: 'look', traceId: 'a:1' }, ['look (first at a:1)']],
    [{ test: 'adds', traceId: 'a:1' }, ['(first in test "adds")']],
    [{ status: 'proven', traceId: 'a:1' }, []],
    [{ proofCheck: { steps: 3, trusted: 0 } }, ['proof re-checked: 3 of 3 steps']],
    [{ proofCheck: { steps: 3, trusted: 1 } }, ["proof re-checked: 2 of 3 steps, 1 taken on the solver's word"]],
  ])('a clause with %j', (fields, lines) => {
    expect(details(fields)).toEqual(lines);
  });

  it.each([
    [[1], 'with [1]'],
    [null, 'with null'],
    [{ $isl: 'redacted' }, 'with [REDACTED]'],
    [{ größe: 1, other: 2, $n_1: 3 }, 'with größe = 1, $n_1 = 3'],
    [{ ...[...'abcdefghi'] }, 'with 0 = "a", 1 = "b", 2 = "c", 3 = "d", 4 = "e", 5 = "f", 6 = "g", 7 = "h"'],
  ])('a recorded call with the input %j', (input, text) => {
    expect(failure({ input }, { traceId: 'a:1' })).toEqual([`${text}, at a:1`]);
  });

  const error = { code: 'NO', message: 'not now' };
  it.each([
    [{ values: { before: 1, after: 2, row: 3 }, result: 4 }, 'before 1, after 2, row = 3'],
    [{ values: { at: 'a.b', expected: 'Int', found: null, row: 1 } }, 'a.b: expected Int, found null, row = 1'],
    [{ values: { at: 1, expected: 'Int', found: 2 } }, 'at = 1, expected = "Int", found = 2'],
    [{ values: { at: 'a', expected: 1, found: 2 } }, 'at = "a", expected = 1, found = 2'],
    [{ values: { at: 'a', expected: 'Int' } }, 'at = "a", expected = "Int"'],
    [{ values: { 'error.code': 'NO' }, error }, 'error.code = "NO", message "not now"'],
    [{ values: { 'error.code': 'NO' }, error: { code: 'NO' } }, 'error.code = "NO"'],
    [{ values: { left: 1 }, error }, 'left 1'],
  ])('a failure with %j', (fields, line) => {
    expect(failure(fields)).toEqual([line]);
  });

  it.each([
    ['that differ in view', { left: `${x(158)}a`, right: `${x(158)}b` }, `left "${x(158)}a..., right "${x(158)}b...`],
    [
      'that differ just out of view',
      { row: 1, left: `${x(159)}a`, right: `${x(159)}b` },
      `row = 1, left ...${x(40)}a", right ...${x(40)}b"`,
    ],
    ['that are the same', { left: x(200), right: x(200) }, `left "${x(159)}..., right "${x(159)}...`],
    [
      'cut inside a character',
      { left: `${x(200)}😀${x(39)}a`, right: `${x(200)}😀${x(39)}b` },
      `left ...${x(39)}a", right ...${x(39)}b"`,
    ],
  ])('long values %s', (_, values, line) => {
    expect(failure({ values })).toEqual([line]);
  });

  const input = { größe: 1, other: 2 };
  const shown = 'with größe = 1, other = 2';
  it.each([
    ['seal', { input }, undefined, []],
    ['policy', { input, result: 1 }, undefined, [shown]],
    ['policy', { input }, 'deny it', [shown, 'deny it']],
    ['equivalence', { input, values: { old: 1, new: 'a' } }, 'undo it', [shown, 'old: 1', 'new: "a"', 'undo it']],
    ['equivalence', { confirmed: false }, undefined, ['not confirmed by a run']],
    [
      'equivalence',
      { values: { old: `${x(200)}a`, new: `${x(200)}b` } },
      undefined,
      [`old: ...${x(40)}a"`, `new: ...${x(40)}b"`],
    ],
  ])('a broken %s (%#)', (type, fields, suggestion, lines) => {
    expect(failure(fields, { type, suggestion, test: 'adds' })).toEqual(lines);
  });
});
