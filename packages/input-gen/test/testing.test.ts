import path from 'node:path';
import { record } from '@isl-lang/trace-collector/record';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { type SpecTestOptions, specTest } from '../src/testing.js';

async function ran(text: string, code: object, options: Partial<SpecTestOptions> = {}) {
  const testFile = path.join(folderWith({ 'spec.isl': text }), 'a.test.js');
  const spec = specTest({ testFile, spec: 'spec.isl', code, seed: 1, runs: 150, ...options });
  await spec.run();
  return spec;
}

/** Empty if all holds. */
async function findings(...given: Parameters<typeof ran>): Promise<string> {
  try {
    (await ran(...given)).theRestHolds();
    return '';
  } catch (thrown) {
    return (thrown as Error).message;
  }
}

const fail = (code: string): never => {
  throw Object.assign(new Error(code), { code });
};

const SUBTRACT =
  'behavior Subtract { input { from: Int, by: Int } output { success: Int } post success { result == from - by } }';

describe('finding the function', () => {
  class Service {
    zero = 0;
    async subtract(input) {
      return this.zero + input.from - input.by;
    }
  }

  test.each([
    ['one object', { subtract: ({ from, by }) => from - by }],
    ['parameters in another order', { Subtract: (by, from) => from - by }],
    ['a default export', { default: { subtract: (from, by) => from - by } }],
    ['a method of what reset returns', { isl: { reset: () => new Service() } }],
    ['record() under another name', { minus: record('Subtract', (a, b) => b - a, { input: ['by', 'from'] }) }],
  ])('calls %s', async (_, code) => {
    expect(await findings(SUBTRACT, code, { runs: 20 })).toBe('');
  });

  test.each([
    [{ add: () => 0 }, /no exported function implements Subtract; export a function named Subtract/],
    [{ subtract: (a, b) => a - b }, /cannot tell how the function for Subtract takes its inputs \(from, by\)/],
    [{ minus: record('Subtract', (a) => a, { input: (a) => ({ a }) }) }, /recorded with an 'input' function/],
    [{ isl: { rest() {} } }, /unknown key 'rest'; did you mean 'reset'\?/],
    [{ isl: { fakeClock: true } }, /fakeClock needs isl.reset/],
    [{ isl: { reset: () => fail('no database') } }, /isl.reset\(\) threw: no database/],
    [{ subtract: () => 0, isl: { state: () => [] } }, /isl.state must return rows by entity name/],
    [
      { subtract: () => 0, isl: { examples: { Subtract: [{ form: 1 }] } } },
      /unknown key 'form'; did you mean 'from'\?/,
    ],
  ])('says what is wrong with an adapter: %#', async (code, message) => {
    expect(await findings(SUBTRACT, code)).toMatch(message);
  });
});

describe('a failure', () => {
  const buggy = { subtract: ({ from, by }) => (from > 100 && by > 0 ? 0.5 : from - by) };

  test('is shrunk, and has its seed', async () => {
    expect(await findings(SUBTRACT, buggy, { seed: 7 })).toMatch(
      /Subtract\(\{ from: 101, by: 1 \}\) returned 0.5.*replay with ISL_SEED=7/s,
    );
  });

  test('comes from the same calls with the same seed, and from others with another', async () => {
    const inputsOf = async (seed: number) => {
      const inputs: unknown[] = [];
      await ran(SUBTRACT, { subtract: (input) => inputs.push(input) && buggy.subtract(input) }, { seed, runs: 30 });
      return inputs;
    };
    expect(await inputsOf(3)).toEqual(await inputsOf(3));
    expect(await inputsOf(3)).not.toEqual(await inputsOf(4));
  });

  test('is one of its own clause only, and can be waived', async () => {
    const text = 'behavior Size { input { n: Int } post success { result >= 0; result >= n } }';
    const spec = await ran(text, { size: (n) => n });
    expect(() => spec.holds('Size, on success', 'result >= 0')).toThrow('Size({ n: -1 }) returned -1');
    spec.holds('Size, on success', 'result >= n');
    spec.theRestHolds();
    expect(() => spec.holds('Size, on success', 'result > 1')).toThrow('no longer has this clause');
    expect(await findings(text, { size: (n) => n }, { waivers: [{ clause: 'result >= 0', reason: 'later' }] })).toBe(
      '',
    );
  });

  test('counts even if only shrinking met it', async () => {
    const text = 'behavior Size { input { n: Int { min: 500, max: 600 } } post success { result > 0; result != 0 } }';
    let calls = 0;
    const waivers = [{ clause: 'result > 0', reason: 'later' }];
    const size = (n) => (n < 500 || n > 600 ? fail('RANGE') : calls++ === 0 ? -1 : 0);
    expect(await findings(text, { size }, { waivers, runs: 1, seed: 2 })).toMatch(/violated.*result != 0/s);
  });

  test.each([
    ['a precondition', 'input { n: Int } pre { n <= 4321 }', /Take precondition.*Take\(\{ n: 4322 \}\)/s],
    [
      'a constraint',
      'input { n: Int { max: 4321 } } post success { result }',
      /input.n: Int \{ max: 4321 \}.*Take\(\{ n: 4322 \}\)/s,
    ],
  ])('is an accepted input that breaks %s', async (_, body, message) => {
    const upTo = (limit: number) => ({ take: (n) => n <= limit || fail('TOO_MANY') });
    expect(await findings(`behavior Take { ${body} }`, upTo(4322))).toMatch(message);
    expect(await findings(`behavior Take { ${body} }`, upTo(4321))).toBe('');
  });
});

describe('what was not exercised', () => {
  test.each([
    [
      'an outcome',
      'output { errors { GONE } } post GONE { n > 0 }',
      /no generated call ended with GONE, only with success.*examples/s,
    ],
    ['a guard', 'post success { result == "never" implies n > 0 }', /no generated call gave it anything to check/],
    ['state', 'post success { Row.count > 0 }', /first on Do\(\{ n: .*export const isl = \{ reset, state \}/s],
    ['a spec with no clause', '', /nothing was exercised/],
  ])('does not pass: %s', async (_, body, message) => {
    expect(
      await findings(`entity Row { id: Int }\nbehavior Do { input { n: Int } ${body} }`, { Do: () => 'done' }),
    ).toMatch(message);
  });

  test('does not pass before run()', () => {
    expect(() => specTest({ testFile: '', spec: '', code: {} }).theRestHolds()).toThrow('nothing was exercised');
  });
});

describe('a secret', () => {
  const text = `behavior Check { input { user: String, password: String [secret], pin: Int [secret] }
    invariants { password never_logged; pin never_logged } }`;

  test('is not taken to be logged by chance', async () => {
    const check = ({ user }) => console.log(`attempt 1 of 3 by ${user}: a null constructor`);
    expect(await findings(text, { check }, { runs: 600 })).toBe('');
  });

  test('is found in a log, and stays out of the message', async () => {
    const seen: string[] = [];
    const check = ({ password }) => seen.push(password) && console.log(`got ${password}`);
    const message = await findings(text, { check });
    expect(message).toMatch(/violated.*password never_logged.*password: \[REDACTED\]/s);
    expect(seen.filter((password) => password.length > 3 && message.includes(password))).toEqual([]);
  });
});

describe('with state', () => {
  const text = `entity Ticket { id: String, uses: Int  invariants { uses <= 2 } }
    behavior Issue { input { owner: String } output { success: Ticket } post success { Ticket.exists(result.id) } }
    behavior Use {
      input { ticket_id: String }
      output { success: Int  errors { UNKNOWN, SPENT } }
      post SPENT { Ticket.lookup(ticket_id).uses == 2 }
    }`;
  const SCENARIO = `scenario "two rides" {
    given { first = Issue(owner: "ann"); old_one = Ticket.create(id: "old", uses: 2) }
    when { a = Use(first.id); b = Use(ticket_id: first.result.id); c = Use(ticket_id: old_one.id) }
    then { a is success; b.result == 2; c.error == SPENT; result is failure; Ticket.lookup(first.id).uses == 2 }
  }`;

  function tickets(allowed: number) {
    let rows: { id: string; uses: number }[] = [];
    return {
      issue: () => rows[rows.push({ id: crypto.randomUUID(), uses: 0 }) - 1],
      use({ ticket_id }) {
        const ticket = rows.find(({ id }) => id === ticket_id);
        if (!ticket || ticket.uses >= allowed) return { ok: false, error: ticket ? 'SPENT' : 'UNKNOWN' };
        return ++ticket.uses;
      },
      isl: {
        reset() {
          rows = [];
        },
        state: async () => ({ Ticket: rows }),
        create: { Ticket: (row) => rows.push(row) && row },
      },
    };
  }

  test('sequences use the ids of earlier calls, and are shrunk', async () => {
    expect(await findings(text, tickets(2), { runs: 30 })).toBe('');
    expect(await findings(text, tickets(3), { runs: 30 })).toMatch(
      /uses <= 2\n +1\. Issue.*\n +2\. Use.* returned 1\n +3\. Use.* returned 2\n +4\. Use.* returned 3\n/,
    );
  });

  test('a scenario passes, fails, or says what it lacks', async () => {
    const scenarioOn = async (code: object) => (await ran(text + SCENARIO, code, { runs: 1 })).scenario('two rides');
    await scenarioOn(tickets(2));
    await expect(scenarioOn(tickets(3))).rejects.toThrow(
      /c.error == SPENT is false, after:.*4\. Use\(\{ ticket_id: "old" \}\) returned 3/s,
    );
    await expect(scenarioOn(tickets(1))).rejects.toThrow(/b.result == 2 is unknown.*failed with SPENT/s);
    const { isl, ...functions } = tickets(2);
    await expect(scenarioOn({ ...functions, isl: { ...isl, create: {} } })).rejects.toThrow(
      /was not run.*add create: \{ Ticket/,
    );
  });

  test('the clock and the console are given back', async () => {
    const before = [Date, Date.now, console.log];
    const code = tickets(2);
    await ran(text, { ...code, isl: { ...code.isl, fakeClock: true } }, { runs: 2 });
    expect([Date, Date.now, console.log]).toEqual(before);
  });
});
