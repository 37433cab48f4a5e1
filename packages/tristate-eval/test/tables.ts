import { describe, expect, it } from 'vitest';
import { judge } from './helpers.js';

export const tag = ($isl, value) => ({ $isl, value });
export const HIDDEN = { $isl: 'redacted' };

/** One test for each line `question → answer`. */
export function answers(title, answerTo, text) {
  const rows = text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' → '));
  describe(title, () => {
    it.each(rows)('%s → %s', (question, answer) => {
      expect(answerTo(question)).toBe(answer);
    });
  });
}

/** Declares the inputs of `parts` as `Any`, except those in `types`. */
export function shapeOf(parts, { types = {}, ...shape } = {}) {
  const names = Object.keys({ ...parts.input, ...types });
  return { input: names.map((name) => `${name}: ${types[name] ?? 'Any'}`).join(', '), ...shape };
}

export const causeOf = ({ reason }) => reason.replace(/ \(1 of 1 call\)$/, '');

/** A result on one line: `proven`, the values that violate it, or why it is unknown. */
export function told(result) {
  if (!result) return 'left out';
  if (result.status === 'proven') return 'proven';
  return result.status === 'violated' ? JSON.stringify(result.counterexample.values) : `unknown: ${causeOf(result)}`;
}

export const resultsOn = (parts, shape, options) => (clause) =>
  told(judge(clause, parts, shapeOf(parts, shape), options));

/** The value of an expression as a report shows it, or why it is unknown. */
export const valuesOn = (parts, shape, options) => (expression) => {
  const result = judge(`(${expression}) == null`, parts, shapeOf(parts, shape), { redactPii: false, ...options });
  if (result.status === 'violated') return JSON.stringify(result.counterexample.values.left);
  return result.status === 'proven' ? 'null' : told(result);
};
