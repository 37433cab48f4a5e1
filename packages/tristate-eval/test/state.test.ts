import { describe, expect, it } from 'vitest';
import { call, judge, table, written } from './helpers.js';

const declarations = 'entity User { id: String, email: String [unique], n: Int, team: String }';
const shape = { declarations, input: 'id: String, email: String', result: '{ n: Int, users: List<User> }' };
const user = (id, n) => ({ id, email: `${id}.mail`, n, team: 'red' });
const bump = {
  input: { id: 'a', email: 'a.mail' },
  result: { n: 2, users: [user('a', 2)] },
  before: { User: [user('a', 1), user('b', 5)] },
  after: { User: [user('a', 2), user('b', 5), user('c', 0)] },
};

describe('entities', () => {
  it.each(
    table(`
    T User.lookup(id).n == old(User.lookup(id).n) + 1
    F User.lookup(id).n unchanged
    T User.lookup("b").n unchanged
    T User.lookup(id).n += 1
    T User.n == 2 and old(User.n) == 1
    T User.lookup(email: email).n == 2 and User.lookup_by_email(email).n == 2 and User.exists_by_email(email)
    T User.lookup("z") == null and not User.exists("z") and User.exists({ team: "red", n: 5 })
    U User.lookup("z").n == 0
    U User.lookup(team: "red").n >= 0
    U not User.exists(1)
    U not User.exists(email)
    U not User.exists(nope: 1)
    T User.count == old(User.count) + 1 and User.count(team: "red") == 3 and User.count(n > 0) == 2
    T User.where(id == input.id).count == 1
    U User.where(id == id).count == 3
    T sum(User.n == 0 ? [] : User.where(n > 0).n) == 7
    F no User created
    T User created and User.created(n: 0)
    F User.created(n: 5)
    F all(u in User: u.id == "c" or u.n == old(u.n))
    T all(u in result.users: u.n == old(u.n) + 1)
    U all(u in User: u.n >= old(u.n))
    T all(u in User: old(User.exists(u.id)) implies u.n >= old(u.n))
    T all(u in old(User.all): User.exists(u.id))
    U result.n == old(result.n)
    T all User: n >= 0
    F all(User where team == "red", u => u.n > 0)
    U Ghost.count == 0
  `),
  )('%s is %s', (clause, status) => {
    const result = judge(clause, bump, shape);
    expect(result.status, result.reason).toBe(status);
  });

  it('reads preconditions on the state before, and only on accepted calls', () => {
    const pre = { ...shape, block: 'pre' };
    expect(judge('User.lookup(id).n == 1', bump, pre).status).toBe('proven');
    expect(judge('User.lookup(id).n == 2', bump, pre).status).toBe('violated');
    expect(judge('false', { ...bump, result: undefined, error: { code: 'NO' } }, pre).unknownCategory).toBe(
      'missing_trace',
    );
    expect(judge('result.n == 2', bump, pre).status).toBe('not_proven');
  });

  it('does not take state that was not recorded for an empty table', () => {
    for (const after of [undefined, {}, { User: 3 }]) {
      expect(judge('not User.exists("z")', { ...bump, after }, shape).unknownCategory).toBe('missing_data');
    }
  });

  it('leaves a bare field unknown when the call names two rows, or none', () => {
    expect(judge('User.n >= 0', { ...bump, input: { id: 'b' } }, shape).status).toBe('not_proven');
    expect(judge('User.n >= 0', { ...bump, input: {}, result: {} }, shape).status).toBe('not_proven');
  });

  it('does not guess between a field named count and the number of rows', () => {
    const state = { after: { Tally: [{ id: 'a', count: 1 }] } };
    expect(judge('Tally.count == 1', state, { declarations: 'entity Tally { id: String, count: Int }' }).status).toBe(
      'not_proven',
    );
  });

  it('neither alarms nor proves on state that overlapping calls may have changed', () => {
    for (const clause of ['User.lookup(id).n == 2', 'User.lookup(id).n == 9']) {
      expect(judge(clause, { ...bump, overlapped: true }, shape).reason).toContain('at the same time');
    }
    expect(judge('result.n == 2', { ...bump, overlapped: true }, shape).status).toBe('proven');
  });
});

describe('invariants', () => {
  const spec = `entity Box { id: String, n: Int
    invariants { n >= 0 } }
    behavior Do { output { success: { boxes: List<Box> } } }`;
  const status = (...calls) => written(spec, calls.map(call))[0].status;
  const [good, bad] = [
    { id: 'a', n: 1 },
    { id: 'b', n: -1 },
  ];

  it('apply to every row after any call, and to rows inside results', () => {
    expect(status({ after: { Box: [good] } })).toBe('proven');
    expect(status({ after: { Box: [good, bad] }, error: { code: 'NO' } })).toBe('violated');
    expect(status({ after: { Box: [good] } }, { behavior: 'Other', after: { Box: [bad] } })).toBe('violated');
    expect(status({ result: { boxes: [bad] }, after: { Box: [good] } })).toBe('violated');
    expect(status({ before: { Box: [bad] }, after: { Box: [good] } })).toBe('proven');
    expect(status({ overlapped: true, after: { Box: [bad] } })).toBe('violated');
  });

  it('are not proven by no rows, or past a row that is hidden', () => {
    expect(status({ after: { Box: [] } })).toBe('not_proven');
    expect(status({ after: { Box: [good, { $isl: 'redacted' }] } })).toBe('not_proven');
    expect(status({ after: { Box: [good] }, result: { boxes: '[REDACTED]' } })).toBe('not_proven');
  });

  it('show the row that broke them', () => {
    expect(written(spec, [call({ after: { Box: [good, bad, good] } })])[0].counterexample.values).toEqual({
      left: -1,
      right: 0,
      Box: bad,
    });
  });

  it('pass to the entities that extend their own', () => {
    expect(written(`${spec}\nentity Crate extends Box { }`, [call({ after: { Crate: [bad] } })])[0].status).toBe(
      'violated',
    );
  });

  it('of a domain apply to the state after each call', () => {
    const domain = 'entity Box { id: String, n: Int }\ninvariants { sum(Box, b => b.n) == 0 }\nbehavior Do { }';
    expect(written(domain, [call({ after: { Box: [good, bad] } })])[0].status).toBe('proven');
    expect(written(domain, [call({ after: { Box: [good] }, error: { code: 'NO' } })])[0].status).toBe('violated');
    expect(written(domain, [call({ after: { Box: [good, bad] } }), call()])[0].status).toBe('not_proven');
  });
});

describe('never_logged', () => {
  const status = (password, ...calls) =>
    judge(
      'password never_logged',
      calls.map((parts) => ({ input: { password }, ...parts })),
      { input: 'password: String', block: 'invariants' },
    ).status;

  it('finds the value as it is, escaped as JSON and encoded in a URL', () => {
    for (const line of ['pw a "b"&c', JSON.stringify({ pw: 'a "b"&c' }), `?pw=${encodeURIComponent('a "b"&c')}`]) {
      expect(status('a "b"&c', { logs: [line] })).toBe('violated');
    }
  });

  it('needs a sign that logging is seen', () => {
    expect(status('hunter22', { logs: [] })).toBe('not_proven');
    expect(status('hunter22', { logs: [], logSink: true })).toBe('proven');
    expect(status('hunter22', { logs: [] }, { logs: ['hello'] })).toBe('proven');
    expect(status('hunter22', {}, { logs: ['hello'] })).toBe('not_proven');
    expect(status('hunter22', { logs: ['[REDACTED]'] })).toBe('not_proven');
  });

  it('raises no alarm over a letter inside a word', () => {
    expect(status('a', { logs: ['failed'] })).toBe('not_proven');
    expect(status('a', { logs: ['password: a'] })).toBe('violated');
  });
});
