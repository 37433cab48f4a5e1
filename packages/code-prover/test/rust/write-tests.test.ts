import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { canReplay } from '../compiled/support.js';
import { proveText } from '../support.js';

/** `«broken|mended»` stands for either. */
const SHOP = `pub struct Line { pub price: u32, pub plan: Plan }
#[derive(Clone, Copy, PartialEq)]
pub enum Plan { Free, Pro }

impl Line {
    /// @isl:ensures self.plan == Plan::Free implies result == 0
    PUB fn charge(&self) -> u32 { «self.price|0» }
}

/// @isl:safe
PUB fn share(total: u64, people: u64) -> u64 { «|assert!(people > 0, "nobody");» total / people }

/// @isl:safe
PUB fn first(xs: &[i8]) -> i8 { «*xs.first().expect("no \\"items\\"")|xs.first().copied().unwrap_or(0)» }

/// @isl:ensures result == a + b
PUB fn add(a: u8, b: u8) -> Result<u8, ()> { «Ok(a.wrapping_add(b))|a.checked_add(b).ok_or(())» }

/// @isl:ensures result != None implies all(x <= result for x in xs)
PUB fn largest(xs: &Vec<i32>) -> Option<&i32> { «xs.first()|xs.iter().max()» }

/// @isl:monotonic
PUB fn halved(x: u16) -> u8 { «(x / 2) as u8|(x / 256) as u8» }

/// @isl:ensures result >= 0.0
PUB fn positive(x: f64) -> f64 { «x.abs()|x.max(0.0)» }
`;

test.skipIf(!canReplay('shop.rs')).each([
  { form: 'private functions', header: 'fn main() {}\n', visibility: '', root: 'tests/found.rs' },
  { form: 'a documented library', header: '//! A shop.\n', visibility: 'pub', root: 'tests/found.rs' },
  { form: 'private functions of a documented file', header: '//! A shop.\n', visibility: '', root: 'shop.rs' },
])(
  'the tests of $form fail now and pass after the fix',
  async ({ header, visibility, root }) => {
    const version = (side: string): string =>
      header + SHOP.replace(/«(.*?)\|(.*?)»/g, side).replaceAll('PUB', visibility);
    const { prover, cwd } = await proveText('shop.rs', version('$1'));
    const tests = await prover.testsFor('tests/found.rs');
    mkdirSync(path.join(cwd, 'tests'));
    writeFileSync(path.join(cwd, 'tests/found.rs'), tests);
    const runOn = (side: string): string => {
      writeFileSync(path.join(cwd, 'shop.rs'), version(side) + (/^\/\/ (#\[cfg.*)/m.exec(tests)?.[1] ?? ''));
      const build = spawnSync('rustc', ['--edition', '2021', '--test', root, '-o', 'found'], { cwd, encoding: 'utf8' });
      expect(build.status, build.stderr).toBe(0);
      return spawnSync(path.join(cwd, 'found'), { encoding: 'utf8' }).stdout;
    };
    expect(runOn('$1'), tests).toContain('0 passed; 7 failed');
    expect(runOn('$2'), tests).toContain('7 passed; 0 failed');
  },
  120_000,
);
