import { describe, expect, it } from 'vitest';
import { judge, table } from './helpers.js';

const tag = ($isl, value) => ({ $isl, value });

function check(title, call, shape, rows) {
  describe(title, () => {
    it.each(table(rows))('%s is %s', (clause, status) => {
      const result = judge(clause, call, shape);
      expect(result.status, result.reason).toBe(status);
      if (status === 'not_proven') expect(result.suggestion).toMatch(/\w/);
    });
  });
}

check(
  'logic',
  { input: { t: true, f: false, u: '[REDACTED]' } },
  { input: 't: Boolean, f: Boolean, u: Boolean' },
  `
  F f and u
  F u && f
  T t or u
  T u || t
  U t and u
  U not u
  U u == u
  U u or not u
  U u iff u
  U f implies t
  U u implies t
  F t implies f
  T t implies f implies f
  T t implies t and t
  U f and t implies f
  F f implies t iff f
  T t or f and f
  T not t == f
  T t xor f
  T (t ? 1 : 2) == 1
  U (u ? 1 : 1) == 1
  F if t then f else t
  U if f then t
  F f if t
  U 1
  U not "yes"
  U null or f
`,
);

check(
  'numbers',
  {
    input: {
      big: tag('bigint', '9007199254740993'),
      rounded: 2 ** 53 + 2,
      nan: tag('number', 'NaN'),
      inf: tag('number', 'Infinity'),
      fine: tag('decimal', '0.10000000000000000001'),
      none: null,
      text: '2',
      odd: tag('mystery', '1'),
    },
  },
  {},
  `
  T 0.1 + 0.2 == 0.3
  F 0.1 + 0.2 == 0.30000000000000004
  T 1.1 * 1.1 == 1.21
  T 1 / 3 * 3 == 1
  T 7 / 2 == 3.5
  T -7 % 3 == -1
  T 5.5 % 2 == 1.5
  T 2 + 3 * 4 - 1 == 13
  T 1_000 == 1e3 and 0xff == 255
  T 9007199254740991 + 2 == input.big
  F input.big == 9007199254740992
  T input.big - 2 == 9007199254740991
  U input.rounded > 0
  T input.fine > 0.1
  F input.nan >= 0
  F input.nan < 0
  U input.nan == input.nan
  T input.inf > input.big
  F input.inf - input.inf > 0
  U 1 / 0 == 1
  U 1 % 0 != 1
  U input.none + 1 > 0
  U input.none < 1
  T input.none != 0
  T (input.none ?? 4) == 4
  U input.text == 2
  U input.text != 2
  U input.odd != null
  T 0 <= 5 < 6
  F 0 <= 7 < 6
  T 5 between 1 and 5
  F 6 in 1..5
  T round(2.5) == 3 and round(-2.5) == -3 and round(1.005, 2) == 1.01
  T floor(-1.5) == -2 and ceil(1.2) == 2 and abs(-3) == 3 and Math.max(1, 2) == 2
  T pow(2, 64) == 18446744073709551616 and pow(2, -1) == 0.5
  U pow(2, 1000000) > 0
`,
);

check(
  'times',
  {
    input: {
      at: '2026-03-01T10:00:00.020Z',
      same: '2026-03-01T12:00:00.02+02:00',
      label: '2026-03-01T12:00:00.02+02:00',
      other: '2026-03-01T10:00:00.020Z',
      local: '2026-03-01 10:00:00',
      far: '2027-01-01',
      slashed: '01/03/2026',
      epoch: 1772359200020,
      date: tag('date', '2026-03-01T10:00:00.020Z'),
      micro: '2026-03-01T10:00:00.020001Z',
      ttl: '90s',
      http: 'Sun, 01 Mar 2026 10:00:00 GMT',
      unreal: '2026-02-30T00:00:00Z',
    },
  },
  {
    input:
      'at: Timestamp, same: Timestamp, label: String, other: String, local: Timestamp, far: Timestamp, slashed: Timestamp, epoch: Timestamp, date: Timestamp, micro: Timestamp, ttl: Duration, http: Timestamp, unreal: Timestamp',
  },
  `
  T at == same
  T at in [same]
  F label == other
  T at == date
  T micro > at
  T at == now()
  F at != now()
  T at < now() and at > now()
  F at > now() + 20ms
  T at >= now() + 20ms
  F now() < now()
  F now() == now() + 10ms
  T now() - at <= 1s
  T abs(now() - at) < 1ms
  T at + 1d - 24.hours == at
  T ttl == 1.5.minutes and ttl * 2 == 3m and ttl.seconds == 90
  T http == now()
  U local == now()
  T far > now()
  U slashed < now()
  U slashed != at
  U unreal < now()
  U epoch == now()
  U ttl > 60
  U at + 1 > at
`,
);

check(
  'text',
  { input: { s: ' Héllo ', face: '😀x', mail: 'ann@example.com', n: 5 } },
  { input: 's: String, face: String, mail: String, n: Int' },
  String.raw`
  T face.length == 2 and face[1] == "x" and face.slice(0, 1) == "😀"
  T s.trim().toLowerCase() == 'héllo' and upper(s) == " HÉLLO "
  T mail contains "@" and mail.starts_with("ann") and mail.endsWith(".com")
  F mail.contains("bob")
  T mail.split("@")[1] == "example.com" and mail.index_of("@") == 3
  T mail matches /^\w+@/ and mail.matches("^\w+@") and mail.matches(/ANN/i)
  F mail.matches("^bob")
  U mail.matches("(")
  T "a" + "b" == "ab" and "a" < "b"
  T s is not empty and "" is empty
  U n.starts_with("5")
  T n.to_string() == "5"
  T mail.replace_all("a", "$&") == "$&nn@ex$&mple.com"
  T mail never_appears_in s
  F mail never_appears_in input
`,
);

check(
  'collections',
  {
    input: {
      xs: [3, 1, 2],
      none: [],
      holey: [1, '[REDACTED]'],
      lines: [{ price: 0.1 }, { price: 0.2 }],
      tags: tag('set', ['a', 'b']),
      map: tag('map', [['k', 1]]),
      meta: { k: 1 },
      user: { name: 'a' },
    },
  },
  {
    input:
      'xs: List<Int>, none: List<Int>, holey: List<Int>, lines: List<{ price: Decimal }>, tags: Set<String>, map: Map<String, Int>, meta: Map<String, Int>, user: { name: String, nick: String?, age: Int, boss: { name: String }? }',
  },
  `
  T all(xs, x => x > 0) and all(x in xs: x > 0) and xs.all(x => x > 0) and xs.every((x) => x > 0)
  F forall x in xs: x > 1
  F for each x in xs: x > 1
  T forall x in xs where x > 1: x >= 2
  U forall x in xs where x > 9: x < 0
  F forall a, b in xs: a == b
  T exists x in xs: x == 2
  U all(input.none, x => x > 0)
  T true and all(input.none, x => x > 0)
  F any(input.none, x => x > 0)
  U all(holey, x => x > 0)
  F all(holey, x => x > 1)
  T any(holey, x => x == 1)
  U none(holey, x => x == 2)
  U count(holey, x => x == 1) == 1
  U holey.filter(x => x == 1).length == 1
  T 1 in holey
  U 2 not in holey
  U sum(holey) > 0
  U max(holey) > 0
  U holey.is_unique
  T sum(lines, l => l.price) == 0.3 and sum(lines.price) == 0.3 and lines.map(l => l.price) == [0.1, 0.2]
  T xs.sorted() == [1, 2, 3] and xs.first == 3 and xs.last() == 2 and min(xs) == 1 and average(xs) == 2
  F xs.is_sorted
  F xs == [1, 2, 3]
  T xs.unique() and [1, 1].distinct() == [1] and xs.reverse().join("-") == "2-1-3"
  T xs.find(x => x < 3) == 1 and xs.find(x => x > 3) == null
  T xs.contains_all([1, 2]) and not xs.contains_any([7])
  U xs[3] == null
  U xs[-1] == 2
  U input.none.first == null
  T tags == ["b", "a"]
  T input.map["k"] == 1 and input.map == meta and "k" in meta and meta.size == 1 and meta.keys == ["k"]
  T meta["z"] == null and meta.get("constructor") == null and meta["toString"] == null
  T user.nick == null and user.boss?.name == null
  U user.age == null
  U user.boss.name == null
  U user.constructor != null
  U user.size == 1
  T user == { name: "a", nick: null }
  F user == { name: "b" }
`,
);

check(
  'enums and is',
  { input: { status: 'PAID', level: 'WARN', code: 1, either: 3 }, result: { n: 1 } },
  {
    declarations: 'enum Status { OPEN PAID }\nenum Other { GONE }\nenum Level { INFO = 1, WARN = 2 }\nconst LIMIT = 3',
    input: 'status: Status, level: Level, code: Level, either: Int | String',
  },
  `
  T status == PAID and PAID == status and status == Status.PAID and status == "PAID" and status is PAID
  F status in [OPEN]
  U status != GONE
  U status != PAYD
  U status > OPEN
  T level > INFO and code == INFO and level == 2
  T either is Int and either is not String and either != "3" and either == LIMIT
  T result is success
  F result is failure
`,
);

describe('functions of the user', () => {
  const functions = {
    hash: (text) => `#${text}`,
    boom: () => JSON.parse('{'),
    later: async () => true,
    year: (at) => at.getUTCFullYear(),
  };
  const call = { input: { a: 'x', hidden: { deep: '[REDACTED]' }, at: tag('date', '2026-03-01T00:00:00Z') } };
  it.each(
    table(`
    T hash(input.a) == "#x" and input.a.hash() == "#x"
    F hash(input.a) == "x"
    T year(input.at) == 2026
    U hash(input.hidden) != "x"
    U boom()
    U later()
    U absent(input.a)
    U constructor(1) != null
  `),
  )('%s is %s', (clause, status) => {
    expect(judge(clause, call, {}, { functions }).status).toBe(status);
  });
});
