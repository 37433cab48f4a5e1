import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { canReplay } from '../compiled/support.js';
import { proveText } from '../support.js';

/** `«broken|mended»` stands for either. */
const SHOP = `const Plan = enum { free, pro };
const Line = struct { price: i64, plan: Plan, note: ?u8 };
const result = 0;

/// @isl:ensures line.plan == .free implies result == 0 # "quoted" é
pub fn charge(line: Line) i64 {
    return «line.price|if (line.plan == .free) 0 else line.price»;
}

/// @isl:ensures result == null or result.?[0] <= x * 2.5
pub fn scaled(x: f64, items: []u8) !?struct { f64, usize } {
    if (!(x > 0 and x < 100)) return error.OutOfRange;
    return .{ x * «3|2», items.len };
}

pub const Fees = struct {
    /// @isl:monotonic
    pub fn tiered(amount: u32) u8 {
        return if (amount < 100) 5 else «0|6»;
    }
};

/// @isl:safe
fn share(total: u32, people: u32) u32 {
    if («false|people == 0») @panic("nobody");
    return total / people;
}
`;
const version = (which) => SHOP.replace(/«(.*?)\|(.*?)»/g, which);

test.skipIf(!canReplay('shop.zig'))('the tests fail now, and pass after the fix', { timeout: 600_000 }, async () => {
  const { prover, cwd, statuses } = await proveText('src/shop.zig', version('$1'));
  expect(Object.values(statuses)).toEqual(Array(4).fill('violated'));
  expect(readdirSync(cwd, { recursive: true }).sort()).toEqual(['src', 'src/shop.zig']);
  writeFileSync(path.join(cwd, 'shop_test.zig'), await prover.testsFor('shop_test.zig'));
  const run = () => spawnSync('zig', ['test', 'shop_test.zig'], { cwd, encoding: 'utf8' }).stderr;

  expect(run()).toContain('0 passed; 0 skipped; 4 failed.');
  writeFileSync(path.join(cwd, 'src/shop.zig'), version('$2'));
  expect(run()).toContain('All 4 tests passed.');
  expect(readdirSync(path.join(cwd, 'src'))).toEqual(['shop.zig']);
});

test('without zig, a counterexample is not confirmed', async ({ onTestFinished }) => {
  vi.stubEnv('PATH', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { clauses } = await proveText('previous.zig', '/// @isl:safe\nfn previous(n: u8) u8 { return n - 1; }');
  expect(clauses).toMatchObject([{ status: 'violated', counterexample: { input: { n: 0 }, confirmed: false } }]);
});
