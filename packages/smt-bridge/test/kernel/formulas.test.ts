import { describe, expect, it } from 'vitest';
import { type Formula, Formulas } from '../../src/kernel/decide/formulas.js';
import { keyOf, plus, ratio, type Sum, scale } from '../../src/kernel/decide/linear.js';
import { isSatisfiable } from '../../src/kernel/decide/search.js';
import { Budget, GiveUp, LIMITS } from '../../src/kernel/limits.js';

function start(): { make: Formulas; x: Sum; y: Sum; r: Sum; p: Formula; q: Formula; flag(name: string): Formula } {
  const make = new Formulas(new Budget());
  const flag = (name: string): Formula => make.atMost(ratio(1n), make.call(name, [], true));
  const [x, y, r] = ['x', 'y', 'r'].map((name) => make.call(name, [], name !== 'r'));
  return { make, x, y, r, p: flag('p'), q: flag('q'), flag };
}

const heightOf = ({ row }: Sum): number => [...row.keys()][0].height;

describe('the normal form', () => {
  it('makes one formula of those that differ only in spelling', () => {
    const { make, x, p, q } = start();
    const pairs = [
      [make.all([]), make.true],
      [make.all([p, make.true, p]), p],
      [make.all([p, q]), make.all([q, p])],
      [make.all([p, q, p.not]), make.true.not],
      [make.all([p, make.true.not]), make.true.not],
      [make.branch(p, q, q), q],
      [make.atMost(x, ratio(0n)).not, make.atMost(ratio(1n), x)],
      [make.atMost(x, x), make.true],
    ];
    expect(pairs.map(([a]) => a.id)).toEqual(pairs.map(([, b]) => b.id));
  });

  it('keeps a strict bound on a real apart from the weak one', () => {
    const { make, r } = start();
    expect(make.atMost(r, ratio(0n)).not.id).not.toBe(make.atMost(ratio(0n), r).id);
  });

  it('gives true the parts of an empty conjunction', () => {
    const { make } = start();
    expect([make.true, make.true.not]).toMatchObject([
      { kind: 'all', parts: [] },
      { kind: 'any', parts: [] },
    ]);
  });

  it('makes no leaf of a value that needs none', () => {
    const { make, x, y, p } = start();
    const sums = [make.choose(make.true, x, y), make.choose(make.true.not, y, x), make.choose(p, x, x), make.floor(x)];
    expect(sums.map(keyOf)).toEqual(sums.map(() => keyOf(x)));
    expect(keyOf(make.floor(ratio(-1n, 2n)))).toBe('-1/1');
    expect(keyOf(make.choose(p.not, y, x))).toBe(keyOf(make.choose(p, x, y)));
  });

  it('knows that a choice between integers is an integer', () => {
    const { make, x, y, p } = start();
    const choice = make.choose(p, x, y);
    expect(keyOf(make.floor(choice))).toBe(keyOf(choice));
  });

  it('puts everything higher than its parts', () => {
    const { make, x, r, p } = start();
    const inner = make.call('f', [x, ratio(1n)], true);
    const both = make.all([p, make.atMost(plus(inner, x), ratio(1n))]);
    const sums = [x, inner, make.floor(r), make.choose(both, x, r), make.choose(p, inner, x)];
    expect([p.height, both.height, both.not.height, ...sums.map(heightOf)]).toEqual([3, 7, 7, 3, 6, 6, 10, 9]);
  });
});

describe('the search', () => {
  it('does not try both sides of a split that a contradiction does not rest on', () => {
    const { make, p, q, flag } = start();
    const idle = Array.from({ length: 12 }, (_, at) => make.any([flag(`a${at}`), flag(`b${at}`)]));
    const clash = [p, p.not].flatMap((a) => [q, q.not].map((b) => make.any([a, b])));
    expect(isSatisfiable([...idle, ...clash], make, 5000)).toBe(false);
  });

  it('splits the highest case first', () => {
    const { make, x, flag } = start();
    const idle = Array.from({ length: 30 }, (_, at) => make.any([flag(`a${at}`), flag(`b${at}`)]));
    const [p, q] = ['f', 'g'].map((name) => make.atMost(make.call(name, [x], true), x));
    const clash = [p, p.not].flatMap((a) => [q, q.not].map((b) => make.any([a, b])));
    expect(isSatisfiable([...idle, ...clash, ...idle.map(() => make.any([flag('c'), flag('d')]))], make, 1500)).toBe(
      false,
    );
  });

  it('looks into a value that is higher than the open cases before it splits them', () => {
    const { make, r, flag } = start();
    const idle = Array.from({ length: 30 }, (_, at) => make.any([flag(`a${at}`), flag(`b${at}`)]));
    expect(isSatisfiable([...idle, make.atMost(make.floor(r), r).not], make, 1500)).toBe(false);
  });

  it('splits a case that is higher than a value before it looks into that', () => {
    const { make, x, r } = start();
    let deep = r;
    for (let count = 0; count < 20; count++) deep = make.floor(scale(deep, 1n, 2n));
    const top = make.call('f', [make.call('f', [deep], true)], true);
    const [p, q] = [x, r].map((bound) => make.atMost(top, bound));
    const clash = [p, p.not].flatMap((a) => [q, q.not].map((b) => make.any([a, b])));
    expect(isSatisfiable([make.atMost(deep, x), ...clash], make, 600)).toBe(false);
  });

  it('draws every consequence before it splits', () => {
    const { make, flag } = start();
    const links = Array.from({ length: 10 }, (_, at) => make.any([flag(`a${at}`), flag(`a${at + 1}`).not]));
    const clash = make.any([flag('a0').not, flag('a1').not]);
    expect(isSatisfiable([clash, ...links, flag('a10')], make, 600)).toBe(false);
  });

  it('gives up only beyond its limit, whatever was spent before', () => {
    const { make, p, q } = start();
    const formulas = [make.any([p, q]), p.not];
    const before = make.budget.spent;
    isSatisfiable(formulas, make, LIMITS.workPerStep);
    const work = make.budget.spent - before;
    expect(isSatisfiable(formulas, make, work)).toBe(true);
    expect(() => isSatisfiable(formulas, make, work - 1)).toThrow(GiveUp);
  });
});
