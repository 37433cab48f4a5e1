import { afterEach, expect, test, vi } from 'vitest';
import { canReplay, load } from '../compiled/support.js';

const IN_A_CRATE = `#![no_std]
use crate::store::{self, Ledger};
use serde::Serialize;
mod elsewhere;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("too large")]
    TooLarge,
}

#[derive(Clone, Serialize)]
pub struct Order {
    #[serde(rename = "n")]
    count: u8,
}

impl Order {
    pub fn save(&self, ledger: &mut Ledger) { store::put(ledger, self) }

    fn doubled(&self) -> Result<u8, Error> {
        if self.count == 255 { return Err(Error::TooLarge); }
\tassert!(self.count != 7, "attempt to add with overflow");
        Ok(inner::deep::twice(self.count))
    }
}

mod inner {
    pub mod deep {
        pub fn twice(n: u8) -> u8 {
            fn nested(n: u8) -> u8 { n * 2 }
            nested(n)
        }
    }
}
`;

afterEach(() => vi.unstubAllEnvs());

async function replay(calls: [string, unknown][]): Promise<unknown[]> {
  const { language, source, units } = await load('order.rs', IN_A_CRATE);
  const invocations = calls.map(([name, arg]) => ({ unit: units.find((unit) => unit.name === name), args: [arg] }));
  return language.replay(source, invocations, 5000);
}

test.skipIf(!canReplay('order.rs'))(
  'runs private functions of a file that needs its crate, and tells panics from faults',
  async () => {
    const orders = [3n, 255n, 7n, 200n].map((count): [string, unknown] => ['doubled', new Map([['count', count]])]);
    expect(await replay([...orders, ['nested', 4n]])).toMatchObject([
      { kind: 'returned', value: 6n },
      { kind: 'threw', exception: 'error' },
      { kind: 'threw', exception: 'panic' },
      { kind: 'faulted', fault: 'overflow' },
      { kind: 'returned', value: 8n },
    ]);
  },
  120_000,
);

test('is unavailable without rustc', async () => {
  vi.stubEnv('PATH', '');
  expect(await replay([['twice', 1n]])).toEqual([{ kind: 'unavailable', reason: 'rustc was not found on PATH' }]);
});
