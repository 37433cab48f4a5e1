import { answers, HIDDEN, tag, valuesOn } from './tables.js';

const input = {
  xs: [3, 1, 2],
  empty: [],
  holey: [1, HIDDEN, 2],
  map: tag('map', [
    [1, 'a'],
    [2, null],
  ]),
  masked: tag('map', [
    [HIDDEN, 1],
    ['k', 2],
  ]),
  named: tag('map', [
    ['a', 1],
    ['b', 2],
  ]),
  set: tag('set', [1, 2]),
  rec: { a: 1, b: 2 },
  n: 5,
  s: 'a',
  nil: null,
  u: HIDDEN,
};
const value = valuesOn({ input });

answers(
  'functions of lists and maps',
  value,
  `
  [length(xs), length(map), length(rec), length("")] → [3,2,2,0]
  length(n) → unknown: length does not apply to a number
  [is_empty(empty), is_empty(xs), is_not_empty(empty), is_not_empty(xs)] → [true,false,false,true]
  is_empty(nil) → unknown: is_empty does not apply to null
  is_not_empty(n) → unknown: is_not_empty does not apply to a number
  [1 in xs, 9 in xs, 1 in map, 9 in map, "a" in rec, "z" in rec] → [true,false,true,false,true,false]
  1 in n → unknown: 'in' does not apply to a number and a number
  u in empty → unknown: a value that it needs arrived redacted
  1 in u → unknown: a value that it needs arrived redacted
  [contains_all(xs, [1, 9]), contains_all(xs, [1, 2]), contains_any(xs, [9, 1]), contains_any(xs, [9])] → [false,true,true,false]
  contains_all(n, []) → unknown: contains_all does not apply to a number and a list
  contains_all(xs, n) → unknown: contains_all does not apply to a list and a number
  contains_all(s, [1]) → unknown: contains does not apply to text and a number
  [xs.index_of(3), xs.index_of(2), xs.index_of(9), holey.index_of(1)] → [0,2,-1,0]
  holey.index_of(2) → unknown: a value that it needs arrived redacted
  xs.index_of(s) → unknown: comparing does not apply to a number and text
  [xs.slice(1), xs.reverse(), xs.concat([4]), first(xs), last(xs)] → [[1,2],[2,1,3],[3,1,2,4],3,2]
  first(empty) → unknown: an index is out of range
  last(s) → unknown: last does not apply to text
  [distinct([1, 2, 1]), distinct(["a", "a"]), distinct([[1], [2], [1]]), distinct([true, false]), distinct([1, nil, nil])] → [[1,2],["a"],[[1],[2]],[true,false],[1,null]]
  distinct([1, "1"]) → unknown: comparing does not apply to a number and text
  distinct(holey) → unknown: a value that it needs arrived redacted
  distinct(s) → unknown: distinct does not apply to text
  [is_unique([1, 2]), is_unique([1, 2, 1]), is_unique([1, 1]), is_unique(["a", "b"]), is_unique(["a", "a"])] → [true,false,false,true,false]
  [is_unique([1, 2, 3, 4, 5, 6, 7, 8, 9]), is_unique([1, 2, 3, 4, 5, 6, 7, 8, 1])] → [true,false]
  [is_unique([1 / 3, 2 / 3]), is_unique([1 / 3, 2 / 6]), is_unique([[1], [2]]), is_unique([[1], [1]]), is_unique([1, u, 1])] → [true,false,true,false,false]
  is_unique([1, "1"]) → unknown: comparing does not apply to text and a number
  is_unique([1 / 3, "1"]) → unknown: comparing does not apply to text and a number
  is_unique([1, true]) → unknown: comparing does not apply to a Boolean and a number
  [sorted(xs), sorted([2, 1, 2]), sorted(["b", "a"])] → [[1,2,3],[1,2,2],["a","b"]]
  sorted([1, s]) → unknown: comparing does not apply to text and a number
  [is_sorted([1, 1, 2]), is_sorted([1, 3, 2]), is_sorted([2, 1]), is_sorted(empty)] → [true,false,false,true]
  is_sorted(holey) → unknown: a value that it needs arrived redacted
  [keys(map), values(map), keys(rec), values(rec)] → [[1,2],["a",null],["a","b"],[1,2]]
  keys(xs) → unknown: keys does not apply to a list
  values(n) → unknown: values does not apply to a number
  [get(xs, 1), get(map, 1), get(map, 9), get(rec, "b"), map[2], masked["k"], [nil][0]] → [1,"a",null,2,null,2,null]
  masked["z"] → unknown: a value that it needs arrived redacted
  map["1"] → unknown: comparing does not apply to a number and text
  xs[0.5] → unknown: indexing does not apply to a list and a number
  xs["a"] → unknown: indexing does not apply to a list and text
  xs[u] → unknown: a value that it needs arrived redacted
  empty[u] → unknown: a value that it needs arrived redacted
  n[0] → unknown: indexing does not apply to a number and a number
  get(n, 0) → unknown: get does not apply to a number and a number
  rec["a"] → 1
  rec["z"] → unknown: (rec["z"]) was not recorded
  rec[1] → unknown: comparing does not apply to text and a number
  contains(empty, u) → unknown: a value that it needs arrived redacted
  sorted([u]) → unknown: a value that it needs arrived redacted
  [xs.sum, xs.sorted] → [6,[1,2,3]]
  1 in [u, true] → unknown: a value that it needs arrived redacted
`,
);

answers(
  'quantifiers',
  value,
  `
  [all(xs, x => x > 0), all(xs, x => x > 1), any(xs, x => x > 2), any(xs, x => x > 3)] → [true,false,true,false]
  [none(xs, x => x > 3), none(xs, x => x > 2), none(holey, x => x == 2)] → [true,false,false]
  [count(xs, x => x > 1), filter(xs, x => x > 1), xs.map(x => x * 2), sum(xs, x => x * 2), sum(empty, x => x)] → [2,[3,2],[6,2,4],12,0]
  [find(xs, x => x < 3), find(xs, x => x > 3), find(holey, x => x == 1)] → [1,null,1]
  find(holey, x => x == 2) → unknown: a value that it needs arrived redacted
  any(holey, x => x == 3) → unknown: a value that it needs arrived redacted
  any([nil, u], x => x > 3) → unknown: ordering does not apply to null and a number
  count([nil, u], x => x > 3) → unknown: ordering does not apply to null and a number
  all(n, x => true) → unknown: all does not apply to a number
  count(u, x => true) → unknown: a value that it needs arrived redacted
  sum(n, x => x) → unknown: sum does not apply to a number
  n.map(x => x) → unknown: map does not apply to a number
  all(xs, x => x) → unknown: x is a number, not true or false
  sum(xs, x => sum(xs, y => x * y)) → 36
`,
);

answers(
  'logic',
  value,
  `
  [true iff true, true iff false, false iff false, true xor true, true xor false] → [true,false,true,false,true]
  true iff u → unknown: a value that it needs arrived redacted
  u xor true → unknown: a value that it needs arrived redacted
  [false or false, false or true, true and false, false implies u, u implies true, true implies false] → [false,true,false,true,true,false]
  u or false → unknown: a value that it needs arrived redacted
  false or u → unknown: a value that it needs arrived redacted
  u implies false → unknown: a value that it needs arrived redacted
  u and nil > 1 → unknown: a value that it needs arrived redacted
  nil > 1 or u → unknown: ordering does not apply to null and a number
  not (1 + 1) → unknown: (1 + 1) is a number, not true or false
  not -n → unknown: -n is a number, not true or false
  not (nil ?? 1) → unknown: (nil ?? 1) is a number, not true or false
  not count(xs, x => true) → unknown: count(xs, x => true) is a number, not true or false
  [true ? 1 : 2, false ? 1 : 2] → [1,2]
`,
);

answers(
  'equality',
  value,
  `
  [nil == nil, nil == 0, 0 == nil, true == true, true == false] → [true,false,false,true,false]
  u == nil → unknown: a value that it needs arrived redacted
  nil == u → unknown: a value that it needs arrived redacted
  true == 1 → unknown: comparing does not apply to a Boolean and a number
  1 == true → unknown: comparing does not apply to a number and a Boolean
  xs == 1 → unknown: comparing does not apply to a list and a number
  1 == xs → unknown: comparing does not apply to a number and a list
  rec == xs → unknown: comparing does not apply to a record and a list
  xs == rec → unknown: comparing does not apply to a list and a record
  map == 1 → unknown: comparing does not apply to a map and a number
  /a/ == 1 → unknown: comparing does not apply to a pattern and a number
  [[1] == [1], [1] == [2], [1] == [1, 2], [1, 2] == [1], holey == [2, 2, 2]] → [true,false,false,false,false]
  holey == holey → unknown: a value that it needs arrived redacted
  [set == [2, 1, 1], [2, 1] == set, set == [1], set == [1, 2, 3]] → [true,true,false,false]
  [rec == { b: 2, a: 1 }, rec == { a: 1, b: 3 }, rec == { a: 2 }] → [true,false,false]
  rec == { a: 1 } → unknown: one of two compared records has a field that the other lacks
  { a: 1 } == rec → unknown: one of two compared records has a field that the other lacks
  [named == rec, rec == named, named == { a: 2, b: 1 }, named == { a: 1, c: 2 }, named == { a: 1, b: 2, c: 3 }] → [true,true,false,false,false]
  masked == { z: 1, k: 2 } → unknown: a value that it needs arrived redacted
  masked == { z: 3, k: 2 } → false
`,
);

const [UTC, PARIS] = ['2026-03-01T10:00:00Z', '2026-03-01T11:00:00+01:00'];
const typed = {
  tags: [['a', 'b'], 'Set<String>'],
  waits: [['60s', '2m'], 'List<Duration>'],
  times: [[UTC], 'List<Timestamp>'],
  texts: [[UTC], 'List<String>'],
  limits: [{ a: '60s' }, 'Map<String, Duration>'],
  taggedLimits: [tag('map', [['a', '60s']]), 'Map<String, Duration>'],
  byText: [tag('map', [[UTC, 1]]), 'Map<String, Int>'],
  alsoByText: [tag('map', [[PARIS, 1]]), 'Map<String, Int>'],
  byTime: [tag('map', [['1 Mar 2026 10:00:00 GMT', 1]]), 'Map<Timestamp, Int>'],
  mapOrInt: [input.map, 'Map<Int, String> | Int'],
  job: [{ wait: '60s', level: 'WARN' }, '{ wait: Duration, level: Level, note: String?, size: Int }'],
  noted: [{ note: 'n' }, '{ note: String? }'],
  levels: [['INFO', 2, 'GONE'], 'List<Level>'],
  swapped: [['A', 'B', 'C'], 'List<Swap>'],
  mixed: [['A', 'B'], 'List<Mixed>'],
  lines: [[{ price: 1 }, { price: 2 }], 'List<{ price: Int }>'],
  broken: [3, 'List<{ price: Int }>'],
  either: [3, 'Int | String'],
  nobody: [null, '{ boss: { name: String } }?'],
  somebody: [{ boss: { name: 'b' } }, '{ boss: { name: String } }?'],
  masked: [input.masked],
  named: [input.named],
  sized: [{ length: 7 }],
  xs: [input.xs],
  nil: [null],
};
const column = (at) => Object.fromEntries(Object.entries(typed).map(([name, row]) => [name, row[at]]));
const declarations = `enum Level { INFO = 1, WARN = 2 }
  enum Swap { A = "B", B = "A", C = "c" }
  enum Mixed { A, B = "b" }
  const PARIS = "${PARIS}"`;

answers(
  'values of a declared type',
  valuesOn({ input: column(0) }, { types: column(1), declarations }),
  `
  [tags == ["b", "a", "a"], tags == ["a"], ["b", "a"] == tags] → [true,false,true]
  [["1m", "2m"] == waits, ["A", "b"] == mixed, [PARIS] == times, [PARIS] == texts, texts == [PARIS]] → [true,true,true,false,false]
  [waits == ["1m", "120s"], waits[0], first(waits), sum(waits), waits.contains(1m), 1m in waits] → [true,"1m","1m","3m",true,true]
  [limits == { a: "1m" }, limits == { a: "1m", b: "1m" }, taggedLimits == { a: "1m" }, limits["a"], limits.z] → [true,false,true,"1m",null]
  [byText[PARIS], PARIS in byText] → [null,false]
  [job == { wait: "1m", level: 2 }, job == { wait: "1m", level: 2, note: "n" }, noted == {}] → [true,false,false]
  job == { wait: "1m", level: 2, size: 1 } → unknown: one of two compared records has a field that the other lacks
  job == { wait: "1m", level: 2, extra: 1 } → unknown: one of two compared records has a field that the other lacks
  job["note"] → null
  job["size"] → unknown: (job["size"]) was not recorded
  job["extra"] → unknown: (job["extra"]) was not recorded
  [levels.map(x => x), swapped.map(x => x), mixed.map(x => x)] → [[1,2,"GONE"],["A","B","c"],["A","b"]]
  [job.level is WARN, job.level is INFO] → [true,false]
  lines.price → [1,2]
  broken.price → unknown: (broken.price) does not apply to a number
  [either == "3", either == 3, either == true] → [false,true,false]
  [nobody?.boss.name, somebody?.boss.name] → [null,"b"]
  nobody.boss → unknown: (nobody.boss) reads a field of null
  [named.a, named.b, masked.k, sized.length, xs.length, xs?.length, nil?.length] → [1,2,2,7,3,3,null]
  named.z → unknown: (named.z) was not recorded
  masked.z → unknown: a value that it needs arrived redacted
  nil.length → unknown: length does not apply to null
  xs.z → unknown: (xs.z) reads a field of a list
  sized.toString → unknown: (sized.toString) was not recorded
  [byText == alsoByText, byTime[PARIS], PARIS in byTime] → [false,1,true]
  mapOrInt["1"] → unknown: comparing does not apply to a number and text
  lines[1].price → 2
`,
);
