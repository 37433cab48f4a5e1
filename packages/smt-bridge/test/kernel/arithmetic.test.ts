import { describe, expect, it } from 'vitest';
import { eliminate, type Stage } from '../../src/kernel/decide/eliminate.js';
import { type Fact, Facts } from '../../src/kernel/decide/facts.js';
import { Formulas } from '../../src/kernel/decide/formulas.js';
import {
  combine,
  floorOf,
  keyOf,
  type Leaf,
  ONE,
  plus,
  type Row,
  ratio,
  scale,
  single,
  tighten,
  weightOf,
} from '../../src/kernel/decide/linear.js';
import { flawOf } from '../../src/kernel/decide/model.js';
import { Budget, GiveUp } from '../../src/kernel/limits.js';

/** `x`, `y` and `z` are integers, and `r` and `s` are reals. */
const NAMES = ['', 'x', 'y', 'z', 'r', 's'];
const LEAVES: Leaf[] = NAMES.map((_, id) => (id === 0 ? ONE : { id, height: 0, isInteger: id < 4 }));
const leaf = (name: string): Leaf => LEAVES[NAMES.indexOf(name)];
const free = (): void => {};

/** Reads `2x -1y 3`. */
const row = (text: string): Row =>
  new Map([...text.matchAll(/(-?\d+)([a-z]?)/g)].map(([, n, name]) => [leaf(name), BigInt(n)]));
const shown = (of: Row): string =>
  [...of]
    .sort(([a], [b]) => b.id - a.id)
    .map(([{ id }, n]) => `${n}${NAMES[id]}`)
    .join(' ');

/** Each says that its row is at most zero, or with `<` below zero, and rests on a split of its own. */
const facts = (texts: string): Fact[] =>
  texts.split(',').map((text, at) => ({ row: row(text), isStrict: text.includes('<'), why: 1n << BigInt(at) }));

describe('a number', () => {
  it('is rounded down', () => {
    expect([-7n, -6n, -1n, 0n, 5n, 6n].map((n) => floorOf(n, 3n))).toEqual([-3n, -2n, -1n, 0n, 1n, 2n]);
  });

  it('is kept in lowest terms', () => {
    const sums = [ratio(6n, -4n), ratio(0n, 5n), plus(ratio(1n, 6n), ratio(1n, 3n)), scale(single(leaf('x')), -2n, 6n)];
    expect(sums.map(keyOf)).toEqual(['-3/2', '0/1', '1/2', '-1*1 0/3']);
    expect(keyOf({ row: row('5 1z -1y 2x'), over: 1n })).toBe('2*1 -1*2 1*3 5/1');
  });

  it('may be as large as 2 to the 4096', () => {
    const most = 2n ** 4096n;
    expect([ratio(-most), ratio(1n, most)].map(keyOf)).toEqual([`${-most}/1`, `1/${most}`]);
    expect(() => combine(-most - 1n, row('1x'))).toThrow(GiveUp);
    expect(() => ratio(1n, most + 1n)).toThrow(GiveUp);
  });

  it('weighs more from 64 bits on', () => {
    const word = 2n ** 64n;
    expect([weightOf(row(`${word - 1n}x 1`)), weightOf(row(`${-word}x`)), weightOf(row('1x'), word)]).toEqual([
      2, 36, 34,
    ]);
  });
});

it.for([
  ['2x -3 <', '1x -1'],
  ['2x -4 <', '1x -1'],
  ['2x -4', '1x -2'],
  ['2x 3', '1x 2'],
  ['2x -1', '1x'],
  ['6y 4x 1', '3y 2x 1'],
  ['4r -6 <', '2r -3 <'],
  ['2r 2x 1', '2r 2x 1'],
])('the bound %s is tightened to %s', ([given, expected]) => {
  const bound = tighten(facts(given)[0]);
  expect(`${shown(bound.row)}${bound.isStrict ? ' <' : ''}`).toBe(expected);
});

describe('a set of facts', () => {
  function holding(texts: string): Facts {
    const set = new Facts();
    for (const fact of facts(texts)) set.add(fact);
    return set;
  }

  it.for<[string, bigint]>([
    ['1r 1, 1r 2', 2n],
    ['1r 2, 1r 1', 1n],
    ['1r 1, 1r 1', 1n],
    ['1r 1, 1r 1 <', 2n],
    ['1r 1 <, 1r 1', 1n],
    ['1r 1 <, 1r 1 <', 1n],
    ['1r 2, 1r 1 <', 1n],
  ])('keeps only the strongest of %s', ([texts, why]) => {
    const set = holding(texts);
    expect(set.leaves).toBe(1);
    expect(set.take(leaf('r')).map((fact) => fact.why)).toEqual([why]);
    expect([set.leaves, set.take(leaf('r'))]).toEqual([0, []]);
  });

  it('has an equation while it has both of its halves', () => {
    const set = holding('1x -1, -1x 1, 1y, -1y, 1z, -1z -1');
    expect(set.equation()?.map(({ why }) => why)).toEqual([8n, 4n]);
    set.add(facts('1y 1')[0]);
    expect(set.equation()?.map(({ why }) => why)).toEqual([2n, 1n]);
    set.take(leaf('x'));
    expect(set.equation()).toBeUndefined();
  });

  it.for([
    ['1x 1r, -1r, -1r 1s, -2r -1s, 1s 1r, -1s 3r, 1s 5r, -1s 7r', 's'],
    ['1x, -1x, 1y, 1y 1z, -1z', 'y'],
    ['1y, 1x', 'y'],
    ['1y, 1x, 1x 1z, -1z', 'x'],
    ['-1y, -1x, -1x 1z, -1z', 'x'],
    ['2x 1y, -3x 1y, -1y, -1y 1x', 'y'],
    ['2x 1y, 3x -1y, -1x', 'x'],
    ['1y -2x, -1y -3x, 1x 1y, -1y', 'x'],
    ['2x 3y, -3x -2y, 2x -1y, -1y', 'y'],
  ])('with %s would first lose %s', ([texts, name]) => {
    expect(holding(texts).cheapest()).toBe(leaf(name));
  });
});

describe('elimination', () => {
  it.for<[string, bigint | undefined]>([
    ['1x, 1', 2n],
    ['<', 1n],
    ['', undefined],
    ['-1 <', undefined],
    ['1r, 1x, -1r <', 5n],
    ['1r <, -1r', 3n],
    ['1r, -1r', undefined],
    ['1r 1, -1r', 3n],
    ['1r -1 <, -1r <', undefined],
    ['1r -1s, 1x, 1s <, -1r', 13n],
    ['1r -1s <, 1s, -1r', 7n],
    ['1r -1s, 1s, -1r', undefined],
    ['2r -1 <, -3r 1 <', undefined],
    ['2r -1, -3r 2', 3n],
    ['2x -3y, -2x 3y, -1x 1, 1x -2', 15n],
    ['2x -3y, -2x 3y, -1x 1, 1x -3', undefined],
    ['2x -3r, -2x 3r, -1x 1, 1x -2', undefined],
    ['2r -3s, -2r 3s, -1r 1, 1r -1', undefined],
  ])('finds that the contradiction in %j rests on %s', ([texts, why]) => {
    const result = eliminate(facts(texts), free);
    expect(typeof result === 'bigint' ? result : undefined).toBe(why);
  });

  it.for([
    ['1x 3r, -1x -3r', 'r'],
    ['2x 1y 1z 1, -2x -1y -1z -1', 'y'],
    ['3x 7y 1, -3x -7y -1', 'x += -2y, y'],
    ['-3x -7y -1, 3x 7y 1', 'x += -2y, y'],
    ['-7y 3x 1, 7y -3x -1', 'x += 3y, y += -1x, x'],
  ])('solves %s by %s', ([texts, expected]) => {
    const stages = eliminate(facts(texts), free) as Stage[];
    const told = stages.map((stage) => `${NAMES[stage.leaf.id]}${'shift' in stage ? ` += ${shown(stage.shift)}` : ''}`);
    expect(told.join(', ')).toBe(expected);
  });
});

it('resolves each pair of opposite facts once', () => {
  let work = 0;
  eliminate(facts('1r, -1r -1'), (units) => {
    work += units;
  });
  // The two facts, the first against each of them, and their resolvent.
  expect(work).toBe(2 + 4 + (2 + 3) + 2);
});

describe('the solution of the stages', () => {
  /** With `x` tied to just over 100 times the leaf, the split on `x` shows the leaf's value. */
  function splitFor(name: string, texts: string): string {
    const tie = facts(`1000x -100000${name} -1, -1000x 100000${name} 1`);
    const stages = [
      { leaf: leaf('x'), facts: tie },
      { leaf: leaf(name), facts: texts ? facts(texts) : [] },
    ];
    const flaw = flawOf(stages, [], new Formulas(new Budget()), free);
    return flaw && 'split' in flaw && flaw.split.kind === 'bound' ? shown(flaw.split.bound.row) : 'no split';
  }

  it.for([
    ['r', '', '1x'],
    ['r', '2r -7', '1x -200'],
    ['r', '-2r 7', '1x -400'],
    ['r', '1r -9, 1r -4, 1r -6, -1r -1, -1r 1, -1r', '1x -250'],
    ['y', '1y -4, -1y 1', '1x -300'],
    ['y', '1y -1, -1y 1', '1x -100'],
    ['y', '4y -7, -4y 5', '1y -1'],
    ['y', '8y -11, -8y 9', '1y -1'],
  ])('puts %s within %j, which leads to the split %s', ([name, texts, split]) => {
    expect(splitFor(name, texts)).toBe(split);
  });
});
