import * as fc from 'fast-check';
import type { Data } from '../../src/ir/types.js';

export interface Program {
  name: string;
  text: string;
  inputs: Data[][];
}

export const HEADER = `#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier { Low = -2, Mid, High = 300 }
#[derive(Clone, Copy, PartialEq)]
struct Point { x: i32, y: u8 }
impl Point { fn moved(&self, y: u8) -> Self { Self { y: self.y + y, ..*self } } }
const TABLE: [u8; 4] = [1, b'a', 1 << 7, !0];
fn half(n: i32) -> Result<i32, String> { if n % 2 != 0 { return Err(format!("{}", n + 1)); } Ok(n / 2) }
`;

const TYPES = ['i8', 'u8', 'i16', 'u16', 'i32', 'u32', 'i64', 'u64', 'usize', 'isize', 'i128', 'u128'];
const FLOATS = [0, -0, 0.5, -0.5, 2.5, -1.5, 255.5, 256, -129, 2 ** 31, 2 ** 63, -(2 ** 63), 1e40, Number.NaN, -1 / 0];
const MODES = ['wrapping', 'saturating', 'checked', 'overflowing'];

const isSigned = (type: string): boolean => type.startsWith('i');

function limitsOf(type: string): [bigint, bigint] {
  const size = 1n << BigInt(Number(type.slice(1)) || 64);
  return isSigned(type) ? [-size / 2n, size / 2n - 1n] : [0n, size - 1n];
}

/** Writes one function that compiles. The type of each integer expression follows from that expression alone. */
class Writer {
  private variables: { name: string; type: string; isMutable?: boolean }[] = [];
  private count = 0;
  private closures = 0;
  private loops: string[] = [];
  private readonly own: [string, string];
  private readonly wrapper: string;

  constructor(private state: number) {
    this.own = [this.pick(TYPES), this.pick(TYPES)];
    this.wrapper = this.pick(['', '', 'Some', 'Ok']);
  }

  private below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  private oneOf(...forms: (false | (() => string))[]): string {
    return this.pick(forms.filter((form) => form !== false))();
  }

  private type(): string {
    return this.pick([...this.own, ...this.own, this.pick(TYPES)]);
  }

  private number(type: string): bigint {
    const [min, max] = limitsOf(type);
    const small = BigInt(this.below(12));
    return this.pick([
      small,
      small,
      small,
      small,
      1n,
      isSigned(type) ? -small : 2n,
      this.pick([min, max, max / 2n, min + 1n, isSigned(type) ? -1n : 64n]),
    ]);
  }

  private naming(type: string, write: (name: string) => string): string {
    const name = `v${this.count++}`;
    const outer = this.variables;
    this.variables = [...outer, { name, type }];
    const text = write(name);
    this.variables = outer;
    return text;
  }

  private closure(type: string, body: () => string, before = ''): string {
    // It must not borrow what a loop around it changes.
    const outer = this.variables;
    this.variables = outer.filter(({ isMutable }) => !isMutable);
    this.closures++;
    const text = this.naming(type, (name) => `|${before}${name}| ${body()}`);
    this.closures--;
    this.variables = outer;
    return text;
  }

  private small(type: string): string {
    return this.oneOf(
      () => `${this.below(5)}${type}`,
      () => `(${this.int(this.type(), 0)} as ${type} % ${this.pick([3, 5, 70])})`,
    );
  }

  private family(type: string, mode: string, depth: number): string {
    const operand = (): string => `(${this.int(type, depth)})`;
    const isSaturating = mode === 'saturating';
    const twin = (isSigned(type) ? 'u' : 'i') + type.slice(1);
    const method = this.oneOf(
      () => this.pick(['add', 'sub', 'mul', 'div']) + operand(),
      () => `pow(${mode === 'checked' || isSaturating ? this.small('u32') : this.below(4)})`,
      () => `add_${isSigned(type) ? 'unsigned' : 'signed'}(${this.int(twin, depth)})`,
      isSigned(type) && (() => this.pick(['neg()', 'abs()'])),
      !isSaturating && (() => this.pick(['rem', 'rem_euclid', 'div_euclid']) + operand()),
      !isSaturating && (() => this.pick(['neg()', `shl(${this.small('u32')})`, `shr(${this.small('u32')})`])),
    );
    return `${this.int(type, depth)}.${mode}_${method}`;
  }

  private stream(type: string, depth: number): string {
    const source = this.oneOf(
      () => `(${this.small(type)}${this.pick(['..', '..='])}${this.small(type)})`,
      () => `(${type}::MAX - 2..=${type}::MAX)`,
      type === this.own[0] && (() => this.pick(['xs.iter().copied()', `xs[${this.small('usize')}..].iter().cloned()`])),
    );
    const count = (): string => this.small('usize');
    const turned = source + this.pick(['', '.rev()']);
    return this.oneOf(
      () => turned,
      () => `${turned}.${this.pick(['skip', 'take', 'step_by'])}(${count()})`,
      () => `${turned}.map(${this.closure(type, () => this.int(type, depth))})`,
      () => `${turned}.filter(${this.closure(type, () => this.bool(depth), '&')})`,
      () => `${turned}.skip(${count()}).enumerate().map(|(at, it)| it ^ at as ${type})`,
      () => `${turned}.zip(xs.iter().rev()).map(|(it, &other)| it ^ other as ${type})`,
      () => `xs.windows(${count()}).map(|pair| pair[pair.len() - 1] as ${type})`,
    );
  }

  private option(type: string, depth: number): string {
    const next = Math.max(depth - 1, 0);
    return this.oneOf(
      () => this.family(type, 'checked', next),
      () => `${type}::try_from(${this.int(this.type(), next)}).ok()`,
      () => `${this.bool(next)}.then_some(${this.int(type, next)})`,
      () => `${this.stream(type, next)}.${this.pick(['min()', 'max()', 'find(|it| it % 2 == 0)'])}`,
      () =>
        `${this.pick(['o', 'xs.first().copied()', 'xs.last().copied()', `xs.get(${this.small('usize')}).copied()`])}.map(|it| it as ${type})`,
      () => `half(${this.int('i32', next)}).ok().map(|it| it as ${type})`,
      depth > 0 && (() => `${this.option(type, next)}.and_then(${this.closure(type, () => this.option(type, next))})`),
      depth > 0 &&
        (() =>
          `${this.option(type, next)}.filter(${this.closure(type, () => this.bool(next), '&')}).or(${this.option(type, next)})`),
    );
  }

  private bool(depth: number): string {
    const [type, next] = [this.type(), Math.max(depth - 1, 0)];
    const relation = this.pick(['<', '<=', '>', '>=', '==', '!=']);
    const comparison = (): string => `(${this.int(type, next)} ${relation} ${this.int(type, next)})`;
    if (depth === 0) return comparison();
    return this.oneOf(
      comparison,
      () => `(${this.bool(next)} ${this.pick(['&&', '||', '&', '|', '^', relation])} ${this.bool(next)})`,
      () => `matches!(${this.int(type, next)}, 0 | 3..=9 if ${this.bool(next)})`,
      () => `${this.family(type, 'overflowing', next)}.1`,
      () => `(${this.option(type, next)} == ${this.option(type, next)})`,
      () => `${this.stream(type, next)}.${this.pick(['any', 'all'])}(${this.closure(type, () => this.bool(next))})`,
      () => `(1..${this.int(type, next)}).contains(&${this.int(type, next)})`,
      () =>
        this.pick([
          `(t ${relation} Tier::Mid)`,
          `(f ${relation} 0.5)`,
          'xs.contains(&a)',
          '(p == Point { x: 1, y: 1 })',
        ]),
    );
  }

  private int(type: string, depth: number): string {
    const named = this.variables.filter((each) => each.type === type);
    if (depth === 0)
      return this.oneOf(
        () => `(${this.number(type)}${type})`,
        () => `(${this.pick(['a', 'b', 'p.x', 'p.y', 't', 'f', 'xs.len()'])} as ${type})`,
        ...[0, 1, 2].map(() => named.length > 0 && ((): string => this.pick(named).name)),
      );
    const next = depth - 1 - this.below(depth);
    const same = (): string => this.int(type, next);
    const from = (text: string): string => `(${text} as ${type})`;
    const operator = (): string => this.pick([...'++--**/%&|^']);
    const mode = this.pick(MODES);
    const ending = { checked: '.unwrap_or(7)', overflowing: '.0' }[mode] ?? '';
    return this.oneOf(
      () => `(${same()} ${operator()} ${same()})`,
      () => `(${same()} ${operator()} ${1 + this.below(9)})`,
      () => `(${same()} ${this.pick(['<<', '>>'])} ${this.small(this.type())})`,
      () => `(${isSigned(type) ? this.pick(['-', '!']) : '!'}${same()})`,
      () =>
        from(
          this.oneOf(
            () => this.int(this.type(), next),
            () => this.bool(next),
            () => '!0',
            () => '(1 << 31)',
            () => '{ !0 >> 1 }',
          ),
        ),
      () =>
        from(
          `(${this.pick(['f', '(f * 1.5)', `(${same()} as f64)`])}.${this.pick(['round()', 'floor()', 'abs()', 'max(1.0)', 'clamp(-3.0, 300.0)', 'fract()'])})`,
        ),
      () => this.family(type, mode, next) + ending,
      () => this.family(type, mode, next) + ending,
      () => `${same()}.${this.pick(['min', 'max', 'rem_euclid', 'div_euclid', 'midpoint'])}(${same()})`,
      () =>
        `${same()}.${this.oneOf(
          () => `clamp(${same()}, ${same()})`,
          () => `${this.pick(['pow', 'rotate_left', 'rotate_right'])}(${this.small('u32')})`,
        )}`,
      () =>
        from(
          `${same()}.${this.pick(['count_ones()', 'leading_zeros()', 'trailing_zeros()', 'ilog2()', 'ilog10()', `abs_diff(${same()})`, 'cmp(&3)'])}`,
        ),
      () =>
        from(
          `${same()}.${this.pick(isSigned(type) ? ['abs()', 'signum()', 'unsigned_abs()'] : [`div_ceil(${same()})`, `next_multiple_of(${same()})`, 'next_power_of_two()', 'is_power_of_two()'])}`,
        ),
      () => `(if ${this.bool(next)} { ${same()} } else { ${same()} })`,
      () =>
        `(match ${same()} { 0 | 2 => ${same()}, ${this.naming(type, (name) => `${name} @ 3..9 if ${this.bool(next)} => ${same()}`)}, _ => ${same()} })`,
      () =>
        `(match ${this.option(type, next)} { Some(1) | None => ${same()}, ${this.naming(type, (name) => `Some(${name}) => ${same()}`)} })`,
      () =>
        `(match xs { [] => ${same()}, [only] => *only as ${type}, [_, rest @ .., last] => *last as ${type} ^ rest.len() as ${type} })`,
      () =>
        `${this.option(type, next)}.${this.pick(['unwrap()', 'expect("with overflow")', 'unwrap_or_default()', `unwrap_or(${same()})`])}`,
      () =>
        `${this.stream(type, next)}.${this.pick([`sum::<${type}>()`, `product::<${type}>()`, `fold(1${type}, |all, it| all ^ it)`])}`,
      () =>
        from(
          this.oneOf(
            () => `TABLE[${this.small('usize')}]`,
            () => `xs[${this.small('usize')}]`,
            () => `p.moved(${this.int('u8', next)}).y`,
          ),
        ),
      () => `({ let wide = ${this.below(120)}; let sum = wide + ${this.below(100)}; ${same()} ^ sum })`,
      () => from(`({ let wide = ${this.below(120)}; wide << ${this.pick([2, 26, 40])} })`),
      this.closures === 0 && (() => `({ ${this.block(next, same)} })`),
      this.closures === 0 &&
        this.wrapper !== '' &&
        (() => `${this.option(type, next)}${this.wrapper === 'Ok' ? '.ok_or("none")' : ''}?`),
      this.closures === 0 && this.wrapper === 'Ok' && (() => from(`half(${this.int('i32', next)})?`)),
    );
  }

  private result(depth: number): string {
    return `${this.wrapper}(${this.int(this.own[1], depth)})`;
  }

  private loop(head: (body: () => string) => string, depth: number): string {
    const label = `'l${this.count++}`;
    const body = (): string => {
      this.loops.push(label);
      const text = this.block(depth);
      this.loops.pop();
      return text;
    };
    return `${label}: ${head(body)}`;
  }

  private statement(depth: number): string {
    const [type, name, next] = [this.type(), `v${this.count++}`, Math.max(depth - 1, 0)];
    const target = this.pick(this.variables.filter(({ isMutable }) => isMutable));
    const declared = (text: string): string => {
      this.variables = [...this.variables, { name, type, isMutable: true }];
      return text;
    };
    const assignment = (): string =>
      `${target.name} ${this.pick(['=', '=', '+=', '-=', '^=', '|=', '*='])} ${this.int(target.type, depth)};`;
    return this.oneOf(
      assignment,
      assignment,
      () => declared(`let mut ${name} = ${this.int(type, depth)};`),
      () => declared(`let Some(mut ${name}) = ${this.option(type, next)} else { return ${this.result(0)} };`),
      () => `let p = { let mut q = p; q.y = ${this.int('u8', next)}; q };`,
      () => `{ let mut row = [${target.name}; 3]; row[${this.small('usize')}] += 1; ${target.name} = row[1]; }`,
      () =>
        `if ${this.bool(next)} { ${this.pick([`return ${this.result(next)}`, 'panic!("attempt to add with overflow")'])}; }`,
      () => `assert!(${this.bool(next)} || a != 1, "{}", ${this.int(type, next)});`,
      this.loops.length > 0 &&
        (() => `if ${this.bool(0)} { ${this.pick(['break', 'continue'])} ${this.pick(this.loops)}; }`),
      depth > 0 && (() => `if ${this.bool(next)} { ${this.block(next)} } else { ${this.block(next)} }`),
      depth > 0 &&
        (() =>
          this.loop(
            (body) =>
              `for ${name} in ${this.stream(type, 0)} { ${this.naming(type, (item) => `let ${item} = ${name}; ${body()}`)} }`,
            next,
          )),
      depth > 0 &&
        (() => `let mut ${name} = 0; ${this.loop((body) => `while ${name} < 3 { ${name} += 1; ${body()} }`, next)}`),
    );
  }

  private block(depth: number, tail: () => string = () => ''): string {
    const outer = this.variables;
    const text = [...Array.from({ length: 1 + this.below(2) }, () => this.statement(depth)), tail()].join('\n');
    this.variables = outer;
    return text;
  }

  program(name: string): Program {
    const [a, b] = this.own;
    this.variables = [
      { name: 'a', type: a },
      { name: 'b', type: b },
      { name: 'c', type: a, isMutable: true },
      { name: 'd', type: b, isMutable: true },
    ];
    const result = { Some: `Option<${b}>`, Ok: `Result<${b}, String>` }[this.wrapper] ?? b;
    const parameters = `a: ${a}, b: ${b}, xs: &[${a}], o: Option<${b}>, p: Point, t: Tier, f: f64`;
    const input = (): Data[] => [
      ...[a, b].map((type) => this.number(type)),
      Array.from({ length: this.below(5) }, () => this.number(a)),
      this.pick([null, this.number(b)]),
      new Map(Object.entries({ x: this.number('i32'), y: this.number('u8') })),
      this.pick([-2n, -1n, 300n]),
      this.pick(FLOATS),
    ];
    const text = `fn ${name}(${parameters}) -> ${result} {\nlet (mut c, mut d) = (a, b);\n${this.block(2, () => this.result(3))}\n}`;
    return { name, text, inputs: Array.from({ length: 6 }, input) };
  }
}

export function randomPrograms(count: number): Program[] {
  return fc.sample(fc.noBias(fc.nat()), count).map((seed, at) => new Writer(seed).program(`random_${at}`));
}
