import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { lacks } from '../../../../tooling/support/tools.js';
import { proveText } from '../support.js';

const hasPytest = !lacks('python3') && spawnSync('python3', ['-m', 'pytest', '--version']).status === 0;

/** `«broken|mended»` stands for either. */
const SHOP = `from dataclasses import dataclass
from enum import Enum
from typing import TypedDict
from .limits import CAP

class Plan(Enum):
    FREE = 1
    PRO = 2

@dataclass
class Line:
    price: int
    plan: Plan
    note: str | None

class Order(TypedDict):
    total: int

def capped(n: int) -> int:
    return min(n, CAP)

# @isl:ensures line.plan != Plan.FREE or line.note is None or result == 0
def charge(line: Line, *, len: int) -> int:
    return «line.price|0»

# @isl:safe
def share(order: Order, people: int) -> int:
    if «False|people == 0»:
        raise ZeroDivisionError("nobody")
    return order["total"] // people

# @isl:ensures all(x in result: x <= capped(x)) and -1 <= len(result) - len(xs) <= 0
def cap_all(xs: list[int]) -> list[int]:
    return «xs|[capped(x) for x in xs]»

# @isl:ensures result != "\\"\\"\\" {x} é\\n"
def echo(text: str) -> str:
    return «text|""»

# @isl:ensures result[0] >= 0 and result[1] / 2 <= 1.5
def pair(x: float) -> tuple[float, int]:
    return «max(x, 0)|max(0, x)», 3

class Fees:
    # @isl:monotonic
    @staticmethod
    def tiered(amount: int) -> int:
        return «5 if amount < 100 else 0|5»
`;

test.skipIf(!hasPytest && !process.env.ISL_REQUIRE_TOOLS)('the tests fail now, and pass after the fix', async () => {
  const version = (which: string): string => SHOP.replace(/«(.*?)\|(.*?)»/g, which);
  const { prover, cwd, statuses } = await proveText('shop/fees.py', version('$1'), { 'shop/limits.py': 'CAP = 9\n' });
  expect(Object.values(statuses)).toEqual(Array(6).fill('violated'));
  mkdirSync(path.join(cwd, 'tests'));
  writeFileSync(path.join(cwd, 'tests/test_fees.py'), (await prover.testsFor('tests/test_fees.py')) ?? '');
  const pytest = (): string =>
    spawnSync('python3', ['-B', '-m', 'pytest', '-q', '--tb=line', '-p', 'no:cacheprovider'], { cwd, encoding: 'utf8' })
      .stdout;

  const before = pytest();
  expect(before).toMatch(/^6 failed in/m);
  expect(new Set(before.match(/\w+Error/g))).toEqual(new Set(['AssertionError', 'ZeroDivisionError']));
  writeFileSync(path.join(cwd, 'shop/fees.py'), version('$2'));
  expect(pytest()).toMatch(/^6 passed in/m);
});
