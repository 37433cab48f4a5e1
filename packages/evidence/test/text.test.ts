import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hostileText } from '../../../tooling/support/hostile.js';
import { named, readMarkdown, readXml } from '../../../tooling/support/readers.js';
import { detailsOf, markdownCode, markdownText, printable, valueText, xmlText } from '../src/text.js';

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
