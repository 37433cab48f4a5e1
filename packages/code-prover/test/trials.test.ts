import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { proveText } from './support.js';

const PYTHON = `import random, re
# @isl:ensures len(result) == len(words)
def unique(words: list[str]) -> list[str]:
    return sorted(set(words))
# @isl:requires len(words) > 0
# @isl:ensures len(result) > 0
def right(words: list[str]) -> list[str]:
    return sorted(set(words))
# @isl:ensures result >= 0
def average(prices: dict[str, int]) -> int:
    return abs(sum(prices.values()) // len(prices))
# @isl:ensures result <= len(text)
def untyped(text):
    """>>> untyped("a b")"""
    return len(re.split(" ", text))
# @isl:idempotent
def squeezed(text: str) -> str:
    return text.replace("  ", " ")
# @isl:ensures result < 0.5
def chance(a: int) -> float:
    return random.random()
# @isl:require a > 0
# @isl:ensures result > 0
def misspelt(a: int) -> int:
    return int(str(a))
# @isl:ensures result >= 0
def rejects(text: str) -> int:
    return abs(int(text))
`;

const TYPESCRIPT = `// @isl:ensures result.length == xs.length
export const unique = (xs: number[]) => [...new Set(xs)];
// @isl:monotonic
// @isl:requires Number.isInteger(n) && n >= 0
export const digitSum = (n: number): number => [...String(n)].map(Number).reduce((a, b) => a + b, 0);
// @isl:ensures result <= limit
export async function later({ limit }: { limit: bigint }) { return limit + 1n; }
// @isl:ensures result.length <= text.length
export const right = (text: string, pattern = 'a'): string => text.split(pattern).join('');
`;

describe('a function outside the subset', () => {
  it('is refuted by drawn inputs in Python, and never proved', async () => {
    const { statuses, clauses, prover, cwd } = await proveText('a.py', PYTHON, {}, { search: true });
    expect(statuses).toEqual({
      ...{ unique: 'violated', average: 'violated', untyped: 'violated', squeezed: 'violated' },
      ...{ right: 'not_proven', chance: 'not_proven', misspelt: 'not_proven', rejects: 'not_proven' },
    });
    const of = (name) => clauses.findLast(({ behavior }) => behavior === name);
    expect(of('unique').counterexample).toMatchObject({
      input: { words: ['', ''] },
      values: { left: 1, right: 2 },
      confirmed: true,
    });
    expect(of('average')).toMatchObject({ type: 'safety', counterexample: { input: { prices: {} } } });
    expect(of('right').reason).toMatch(/nothing was found on \d+ drawn inputs \(seed 1\)/);

    writeFileSync(path.join(cwd, 'test_a.py'), await prover.testsFor('test_a.py'));
    expect(String(spawnSync('python3', ['-m', 'pytest', '-q', 'test_a.py'], { cwd }).stdout)).toMatch(/\n3 failed/);
  });

  it('is refuted by drawn inputs in TypeScript', async () => {
    const { statuses } = await proveText('a.ts', TYPESCRIPT, {}, { search: true });
    expect(statuses).toEqual({ unique: 'violated', digitSum: 'violated', later: 'violated', right: 'not_proven' });
  });

  it('is not run without the search', async () => {
    expect(Object.values((await proveText('a.ts', TYPESCRIPT)).statuses)).toEqual(Array(4).fill('not_proven'));
  });
});
