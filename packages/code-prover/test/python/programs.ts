import * as fc from 'fast-check';
import type { Data } from '../../src/ir/types.js';

type Kind = 'int' | 'float' | 'bool' | 'str' | 'maybe' | 'ints' | 'floats' | 'item' | 'plan';

export interface Program {
  name: string;
  text: string;
  inputs: Data[][];
}

export const PRELUDE = `import math
from dataclasses import dataclass, replace
from enum import Enum

class Plan(Enum):
    FREE = 0
    PRO = 5
    TEAM = 12

@dataclass
class Item:
    price: int
    weight: float = 1.5
    coupon: int | None = None

    @property
    def heavy(self):
        return self.weight > 2

LIMIT = 2 ** 4 - 1
RATES = {"a": 1, "ab": 2.5, "": -3}
SEATS = {Plan.FREE: 1, Plan.PRO: 10}
TIERS = [(0, 1), (5, 3), (100, -2)]

def clamp(x: int, low: int = 0, *, high: int = LIMIT) -> int:
    if low > high:
        raise ValueError(f"{low} is above {high}")
    return max(low, min(x, high))

# @isl:safe
def scale(x: float, by: float = 2) -> float:
    return x * by if x > 0 else 0

def twice(x):
    return x + x

def steps(n: int) -> int:
    return 0 if n <= 0 else 1 + steps(n // 2)
`;

const ANNOTATIONS: Record<Kind, string> = {
  ...{ int: 'int', float: 'float', bool: 'bool', str: 'str', maybe: 'int | None' },
  ...{ ints: 'list[int]', floats: 'list[float]', item: 'Item', plan: 'Plan' },
};
const KINDS = Object.keys(ANNOTATIONS) as Kind[];

const LEAVES: Record<Kind, string[]> = {
  int: ['0', '1', '2', '3', '-1', '-7', '10', 'LIMIT', '0x10', '9007199254740993', 'True'],
  float: ['0.0', '0.5', '-2.5', '0.1', '1e308', '100.0', '0', '3', 'math.inf', 'float("nan")'],
  bool: ['True', 'False'],
  str: ['""', '"a"', '"ab"', "'\\u00e9\\U0001F600'"],
  maybe: ['None', '4'],
  ints: ['[]', '[1, 2, 3]', '[0]'],
  floats: ['[]', '[0.5, -1.0]'],
  item: ['Item(3)', 'Item(weight=4.0, price=-1, coupon=2)'],
  plan: ['Plan.FREE', 'Plan.TEAM'],
};

/** `<kind>` is an expression, `<number>` an int or a float, `<any>` of any kind, and `{a,b}` one of the choices. */
const FORMS: Record<Kind, string> = {
  int: `(<int> {+,-,*,//,%} <int>); <int> {+,-,*,//,%,&,|,^} <int> {+,-,*,&,|,^} <int>; ({-,~,+}<int>); -<int>
    ((<int>) ** (<small>)); ((<int>) {<<,>>} (<small>)); {abs,int,round,math.floor,math.ceil,math.trunc}(<number>)
    {min,max}(<int>, <int>); len(<{ints,str,floats}>); <ints>[<int>]; <ints>[<small>]; {sum,min,max}(<ints>)
    max(<ints>, default=0); sum(v * <int> for v in <ints> if v > <int>); sum(1 for c in <str> if c == "a")
    (<maybe> or <int>); (<maybe> + 1); (<int> {and,or} <int>); <item>.price; <plan>.value; SEATS[<plan>]
    SEATS.get(<plan>, <int>); clamp(<int>); clamp(<int>, high=<int>, low=<int>); twice(<int>); steps((<int>) % 99)
    divmod(<int>, <int>)[{0,1}]; round(<int>, -1); <ints>.{count,index}(<int>); (<bool> + <bool>)
    sorted([<int>, <int>, <int>])[1]; min(v - w for v, w in zip(<ints>, <ints>)); TIERS[<small>][1]`,
  float: `(<float> {+,-,*,/,//,%} <number>); <number> {+,-,*,/} <float> {+,-,*,/,//,%} <number>; (<int> / <int>); (-<float>)
    {abs,float,math.sqrt,math.fabs}(<number>); {min,max}(<number>, <float>); {min,max}(<float>, <number>, <number>)
    round(<float>, {0,1,2,5}); <floats>[<small>]; {sum,min,max}(<floats>); sum(v * <float> for v in <ints>)
    (<float> or <number>); <item>.weight; RATES[<str>]; RATES.get(<str>, <float>); scale(<number>); scale(<float>, <number>)
    twice(<float>)`,
  bool: `(<number> {<,<=,>,>=,==,!=} <number>); (<int> {<,<=,==} <number> {<,>=,!=} <int>); (not <any>); bool(<any>)
    (<bool> {and,or,&,|,^,==} <bool>); (<maybe> {is,is not} None); (<maybe> {==,!=} <{int,maybe,float,str}>); (<maybe> < <int>)
    (<str> {==,!=,in,not in} <str>); <str>.{startswith,endswith}(<str>); (<int> {in,not in} <ints>); (<str> in RATES)
    (<number> in (1, 2.5, <int>)); (int(<int>) in range(<small>, 9, {1,2,-1})); {any,all}(v > <int> for v in <ints>)
    {any,all}(10 // v for v in <ints>); {any,all}([10 // v for v in <ints>]); math.{isnan,isinf,isfinite}(<number>)
    math.isclose(<float>, <number>); (<plan> {is,==,!=} <plan>); <item>.heavy; (<ints> == <ints>); (<item> == <item>)
    ((<int>, <int>) {<,>=,==} (<int>, <int>)); isinstance(<{maybe,str,bool}>, int)`,
  str: '(<str> + <str>); <str>[<small>]; <str>[<small>:<small>]; <str>[:<small>]; (<str> or <str>); <plan>.name',
  maybe: '<item>.coupon; SEATS.get(<plan>); (<int> if <bool> else None); (<maybe> and <int>)',
  ints: `[<int>, <int>]; (<ints> + <ints>); <ints>[<small>:]; <ints>[<small>:<small>]; <ints>[::-1]; ([<int>] * (<small>))
    [v + <int> for v in <ints>]; [v for v in <ints> if v % 2]; list(range(<small>, <small>, <small>)); list(<ints>)
    [k * v for k, v in enumerate(<ints>, 1)]`,
  floats: '[float(<number>), 2.0]; <floats>[1:]; [v / 2 for v in <ints>]',
  item: 'Item(<int>, <float>, <maybe>); replace(<item>, price=<int>)',
  plan: 'Plan(<int>)',
};

const LOOPS = `for i in range(<small>); for i in range(<small>, <small>, {1,2,-1,-2}); for i in range(3); for i in <ints>
  for i in range(0, 4, <small>); for i in reversed(<ints>); for i in reversed(range(<small>)); for j, i in enumerate(<ints>)
  for i, j in zip(<ints>, range(<small>)); for i, j in TIERS; for j, i in SEATS.items()`;

const INTS = [0n, 1n, -1n, 2n, 3n, 5n, -4n, 7n, 12n, 100n, 0n, 1n, 2n, 25n, 2n ** 53n + 1n, -(10n ** 30n), 2n ** 1024n];
const FLOATS = [
  0,
  -0,
  1,
  -1,
  0.5,
  2.5,
  0.1,
  -3.75,
  2.675,
  1.005,
  0.125,
  7,
  1e16,
  1e308,
  5e-324,
  Infinity,
  -Infinity,
  NaN,
];

class Writer {
  private readonly locals = new Map<string, Kind>();
  private counters = 0;

  constructor(private readonly random: Iterator<number>) {}

  below(limit: number): number {
    return this.random.next().value % limit;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  input(kind: Kind): Data {
    const some = (of: Kind): Data[] => Array.from({ length: this.below(5) }, () => this.input(of));
    const makers: Record<Kind, () => Data> = {
      int: () => this.pick(INTS),
      float: () => this.pick(FLOATS),
      bool: () => this.below(2) === 0,
      str: () => this.pick(['', 'a', 'ab', 'bab', 'é😀a']),
      maybe: () => (this.below(3) === 0 ? null : this.input('int')),
      ints: () => some('int'),
      floats: () => some('float'),
      item: () =>
        new Map([
          ['price', this.input('int')],
          ['weight', this.input('float')],
          ['coupon', this.input('maybe')],
        ]),
      plan: () => this.pick(['Plan.FREE', 'Plan.PRO', 'Plan.TEAM']),
    };
    return makers[kind]();
  }

  program(name: string): Program {
    const kinds = Array.from({ length: 2 + this.below(3) }, () => this.pick<Kind>(['int', 'int', 'float', ...KINDS]));
    for (const [at, kind] of kinds.entries()) this.locals.set(`p${at}`, kind);
    const result = this.pick<Kind>(['int', 'float', ...KINDS]);
    const start = ['n = 0', 'x = 0', 'out = []'];
    this.locals.set('n', 'int').set('x', 'float');
    const body = [...start, ...this.block(2, result, false), `return ${this.returned(result)}`];
    const header = `def ${name}(${kinds.map((kind, at) => `p${at}: ${ANNOTATIONS[kind]}`).join(', ')}):`;
    const inputs = Array.from({ length: 4 }, () => kinds.map((kind) => this.input(kind)));
    return { name, text: [header, ...indented(body)].join('\n'), inputs };
  }

  private returned(kind: Kind): string {
    return `${this.expression(kind, 2)}, n, x, out`;
  }

  private named(kind: Kind): string[] {
    return [...this.locals].flatMap(([name, has]) => (has === kind ? name : []));
  }

  private fill(forms: string, depth: number): string {
    return this.pick(forms.split(/[;\n]/))
      .trim()
      .replace(/\{(.*?)\}/g, (_, choices: string) => this.pick(choices.split(',')))
      .replace(/<([a-z]+)>/g, (_, kind: string) => {
        if (kind === 'small') return this.below(2) ? `${this.below(7) - 2}` : `(${this.expression('int', 0)}) % 7 - 2`;
        return this.expression(
          kind === 'any' ? this.pick(KINDS) : kind === 'number' ? this.pick(['int', 'float']) : (kind as Kind),
          depth,
        );
      });
  }

  private expression(kind: Kind, depth: number): string {
    if (depth > 0 && this.below(12) === 0) return this.fill(`(<${kind}> if <any> else <${kind}>)`, depth - 1);
    if (depth > 0 && this.below(4) > 0) return this.fill(FORMS[kind], depth - 1);
    const names = this.named(kind);
    return this.pick(names.length > 0 && this.below(4) > 0 ? names : LEAVES[kind]);
  }

  private block(depth: number, result: Kind, isInLoop: boolean): string[] {
    return Array.from({ length: 1 + this.below(depth > 1 ? 3 : 2) }, () =>
      this.statement(depth, result, isInLoop),
    ).flat();
  }

  private assignment(): string {
    const kind = this.pick<Kind>(['int', 'float', ...KINDS]);
    const value = this.expression(kind, 2);
    const name = this.pick([...this.named(kind), `${kind}_${this.below(2)}`]);
    this.locals.set(name, kind);
    return `${name} = ${value}`;
  }

  private statement(depth: number, result: Kind, isInLoop: boolean): string[] {
    const inner = (inLoop = isInLoop): string[] => indented(this.block(depth - 1, result, inLoop));
    const sometimes = (lines: () => string[]): string[] => (this.below(3) === 0 ? lines() : []);
    const simple = [
      () => [this.assignment()],
      () => [this.assignment()],
      () => [this.fill('n {+,-,//,%,^}= <int>; x {+,-,*,/}= <number>; n, x = <int>, n; n += 1; x += <float>', 1)],
      () => [this.fill('out.append(<int>); out += <ints>; out[<small>] {=,+=} <int>; n = out.pop(); n += len(out)', 1)],
      () => {
        const jumps = isInLoop ? ['break', 'continue', 'break', 'continue'] : ['raise KeyError(n)', 'assert n, "none"'];
        return [this.fill('if <bool>:', 1), `    ${this.pick([`return ${this.returned(result)}`, ...jumps])}`];
      },
    ];
    const compound = [
      () => [
        this.fill('if <{bool,any}>:', 2),
        ...inner(),
        ...sometimes(() => [this.fill('elif <bool>:', 1), ...inner()]),
        ...sometimes(() => ['else:', ...inner()]),
      ],
      () => {
        const header = `${this.fill(LOOPS, 1)}:`;
        this.locals.set('i', 'int');
        return [header, ...inner(true), ...sometimes(() => ['else:', ...inner()])];
      },
      () => {
        const fuel = `fuel${this.counters++}`;
        return [
          `${fuel} = 3`,
          this.fill(`while ${fuel} and <any>:`, 1),
          `    ${fuel} -= 1`,
          ...inner(true),
          ...sometimes(() => ['else:', ...inner()]),
        ];
      },
      () => {
        const [subject, ...patterns] = this.pick([
          ['<maybe>', 'None', '0 | -1 | 3', 'n if n > 2'],
          ['<plan>', 'Plan.FREE', 'Plan.PRO if <bool>', '_'],
          ['<int>, <str>', '0, _', '(n, "a" | "ab")'],
          ['<ints>', '[]', '[n]', '[1, n]'],
        ]);
        return [
          this.fill(`match ${subject}:`, 1),
          ...indented(patterns.flatMap((pattern) => [this.fill(`case ${pattern}:`, 1), ...inner()])),
        ];
      },
    ];
    return this.pick(depth > 0 ? [...simple, ...compound] : simple)();
  }
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `    ${line}`);
}

/** As many as `FC_RUNS` says. Most are in the subset, and many of their calls fail. */
export function randomPrograms(): Program[] {
  const streams = fc.sample(fc.noBias(fc.infiniteStream(fc.nat(), { noHistory: true })));
  return streams.map((stream, at) => new Writer(stream).program(`f${at}`));
}
