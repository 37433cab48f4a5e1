import * as fc from 'fast-check';

export const HEADER = `const std = @import("std");
const Pair = struct { left: i16, right: i16 = 3 };
const Mode = enum(u8) { off, low = 4, high };
const table = [_]u8{ 3, 200, 0, 77 };
const limit: u32 = 90;

fn halve(x: i32) !i32 {
    if (@rem(x, 2) != 0) return error.Odd;
    return if (x > 1000) error.Large else @divExact(x, 2);
}

fn relay(x: i32) !i32 {
    return try halve(x) + 1;
}
`;

const TYPES = ['u3', 'u8', 'u8', 'i8', 'i13', 'u16', 'i16', 'u24', 'u32', 'i32', 'i32', 'u64', 'i64', 'usize'];

const isSigned = (type) => type.startsWith('i');
const bitsOf = (type) => Number(type.slice(1)) || 64;

function rangeOf(type) {
  const size = 1n << BigInt(bitsOf(type));
  return isSigned(type) ? [-size / 2n, size / 2n - 1n] : [0n, size - 1n];
}

/** Writes one function. No operation has only constants, since a fault in it would be a compile error. */
class Writer {
  names = 0;

  constructor(seed) {
    this.state = seed >>> 0 || 1;
    this.types = [this.pick(TYPES), this.pick(TYPES), this.pick(TYPES)];
    this.variables = this.types.map((type, at) => ({ name: 'abc'[at], type }));
  }

  below(count) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * count);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  oneOf(...writers) {
    return this.pick(writers)();
  }

  number(type) {
    const [min, max] = rangeOf(type);
    const small = BigInt(this.below(isSigned(type) ? 15 : 8)) - (isSigned(type) ? 7n : 0n);
    return this.pick([small, small, small, small, small, min, max, max / 2n, max / 3n + 1n]);
  }

  /** Keeps the low bits of any integer. */
  wrapped(value, type) {
    const wide = `@as(i128, ${value})`;
    return `@as(${type}, @truncate(${isSigned(type) ? wide : `@as(u128, @bitCast(${wide}))`}))`;
  }

  leaf(type) {
    const own = this.variables.filter((each) => each.type === type);
    return own.length > 0 && this.below(4) > 0
      ? this.pick(own).name
      : this.wrapped(this.pick(this.variables).name, type);
  }

  /** Its type is left to the compiler, and shows in what the operators around it do. */
  inferred(depth) {
    const type = this.pick(TYPES);
    const alike = this.pick(TYPES.filter((each) => isSigned(each) === isSigned(type)));
    const [a, b, any] = [type, alike, this.pick(TYPES)].map((each) => () => this.operand(each, depth));
    const value = this.oneOf(
      () => `@min(${a()}, ${1 + this.below(300)})`,
      () => `@max(${a()}, ${this.below(9) - 4})`,
      () => `@${this.pick(['min', 'max'])}(${a()}, ${any()})`,
      () => `@min(${a()}, limit, ${any()})`,
      () => `@abs(${a()})`,
      () => `(${a()} ${this.pick(['+%', '-|', '^', '*%'])} ${b()})`,
      () => `(if (${this.truth(depth)}) ${a()} else ${b()})`,
      () => `(if (limit > ${this.pick([5, 500])}) ${a()} else ${any()})`,
      () => `@${this.pick(['popCount', 'clz', 'ctz'])}(${a()})`,
      () => `@intFromBool(${this.truth(depth)})`,
      () => `@intFromEnum(mode)`,
    );
    return this.pick([`~${value}`, `${value} +% 1`, `${value} +| 1`, `-%${value}`, value]);
  }

  operand(type, depth) {
    return depth <= 0 || this.below(3) === 0 ? this.leaf(type) : `(${this.int(type, depth - 1)})`;
  }

  /** Of just this type. */
  int(type, depth) {
    const [a, any] = [() => this.operand(type, depth), () => this.operand(this.pick(TYPES), depth)];
    const second = () => (this.below(3) === 0 ? `${1 + this.below(7)}` : a());
    const [mild, unsigned] = [['+%', '-%', '*%', '+|', '-|', '*|', '&', '|', '^'], `u${bitsOf(type)}`];
    const operators = [...mild, '+', '-', '*', ...(isSigned(type) ? [] : ['/', '%'])];
    const count = () =>
      this.oneOf(
        () => `${this.below(bitsOf(type))}`,
        () => `@truncate(${this.operand('u8', depth)})`,
      );
    return this.oneOf(
      () => `${a()} ${this.pick(operators)} ${second()}`,
      () => `${a()} ${this.pick(mild)} ${a()} ${this.pick(mild)} ${a()} ${this.pick(operators)} ${a()}`,
      () => `${this.pick(isSigned(type) ? ['~', '-%', '-'] : ['~', '-%'])}${a()} ${this.pick(mild)} ${a()}`,
      () => `${a()} ${this.pick(['&', '|', '+%'])} ${a()} ${this.pick(['<<', '>>'])} ${count()}`,
      () => `${a()} <<| ${this.operand('u8', depth)}`,
      () => `@${this.pick(['shlExact', 'shrExact'])}(${a()}, ${count()})`,
      () => `@${this.pick(['divTrunc', 'divFloor', 'mod', 'rem', 'divExact'])}(${a()}, ${second()})`,
      () => `@as(${type}, @intCast(${any()}))`,
      () => `@as(${type}, @bitCast(${this.operand(unsigned, depth)}))`,
      () => this.wrapped(this.inferred(depth), type),
      () => this.wrapped(this.inferred(depth), type),
      () => this.wrapped(`@${this.pick(['add', 'sub', 'mul'])}WithOverflow(${a()}, ${a()})[${this.below(2)}]`, type),
      () => `if (${this.truth(depth)}) ${a()} else ${a()} +% 1`,
      () => `switch (${this.operand('u8', depth)}) { 0, 7 => ${a()}, 1...3 => ${a()}, else => ${a()} }`,
      () => `switch (mode) { .off => ${a()}, .low, .high => ${a()} }`,
      () => `std.math.cast(${type}, ${any()}) orelse ${a()} +% 1`,
      () =>
        `std.math.${this.pick(['add', 'sub', 'mul', 'divCeil', 'divFloor', 'divExact', 'mod'])}(${type}, ${a()}, ${a()}) catch ${a()}`,
      () => this.wrapped(this.pick(['maybe orelse 5', 'maybe.?', 'if (maybe) |it| it +% 1 else 9']), type),
      () => this.wrapped(`${this.pick(['items', 'table', 'items[1..]'])}[${this.operand('u3', depth)} / 2]`, type),
      () => this.wrapped(this.pick(['pair.left', 'pair.right', 'items.len']), type),
      () => this.wrapped(`relay(${this.operand('i32', depth)}) catch ${this.operand('i32', depth)}`, type),
      () =>
        `@as(${type}, @intFromFloat(@${this.pick(['round', 'floor', 'abs'])}(@as(f64, @floatFromInt(${any()})) * (0.1 + 0.4))))`,
      () => {
        const label = `block${this.names++}`;
        return `${label}: { if (${this.truth(depth)}) break :${label} ${a()}; break :${label} ${a()}; }`;
      },
    );
  }

  truth(depth) {
    const relation = () =>
      `${this.operand(this.pick(TYPES), depth - 1)} ${this.pick(['<', '<=', '==', '!=', '>'])} ${this.operand(this.pick(TYPES), depth - 1)}`;
    return this.oneOf(
      relation,
      relation,
      () => `${relation()} or !(${relation()}) and ${relation()}`,
      () => 'maybe != null',
      () => 'mode == .low',
    );
  }

  block(depth, isInLoop, ...locals) {
    const outer = this.variables;
    this.variables = [...outer, ...locals];
    const statements = Array.from({ length: 1 + this.below(2) }, () => this.statement(depth - 1, isInLoop));
    this.variables = outer;
    return `{\n${[...locals.map(({ name }) => `_ = &${name};`), ...statements].join('\n')}\n}`;
  }

  statement(depth, isInLoop) {
    const [type, name] = [this.types[0], `v${this.names++}`];
    const simple = [
      () => `total ${this.pick(['=', '+%=', '-|=', '^=', '*%=', '+='])} ${this.int(type, 1)};`,
      () => `total ${this.pick(['<<=', '>>='])} @truncate(${this.operand('u8', 1)});`,
      () => 'pair = .{ .left = pair.right, .right = pair.left +% 1 };',
      () => `pair = Pair{ .right = pair.left, .left = ${this.operand('i16', 1)} };`,
      () =>
        `if (${this.truth(1)}) ${this.pick([...(isInLoop ? ['break', 'continue'] : []), 'return total', 'return error.No', '@panic("no")', 'unreachable'])};`,
      () => `total +%= ${this.wrapped(`try relay(${this.operand('i32', 1)} & 6)`, type)};`,
    ];
    const nested = [
      () => `if (${this.truth(1)}) ${this.block(depth, isInLoop)} else ${this.block(depth, isInLoop)}`,
      () =>
        `for (items, 1..) |${name}, ${name}_at| ${this.block(depth, true, { name, type: 'u8' }, { name: `${name}_at`, type: 'usize' })}`,
      () =>
        `for (1..${this.operand('u3', 0)} / 2 + 1) |${name}| ${this.block(depth, true, { name, type: 'usize' })} else total +%= 1;`,
      () =>
        `{ var ${name}: u8 = 0; while (${name} < 3) : (${name} += 1) ${this.block(depth, true, { name, type: 'u8' })} }`,
    ];
    return this.oneOf(...simple, ...(depth > 0 ? nested : []));
  }

  program(name) {
    const [type] = this.types;
    const parameters = this.variables.map((each) => `${each.name}: ${each.type}`).join(', ');
    const start = `var total: ${type} = ${this.int(type, 1)};`;
    this.variables.push({ name: 'total', type });
    const text = `fn ${name}(${parameters}, maybe: ?u8, mode: Mode, items: []const u8, given: Pair) anyerror!${type} {
_ = &a; _ = &b; _ = &c; _ = &maybe; _ = &mode; _ = &items;
var pair = given; _ = &pair;
${start} _ = &total;
${this.block(2, false)}
return ${this.int(type, 1)};
}`;
    const inputs = Array.from({ length: 6 }, () => [
      ...this.types.map((each) => this.number(each)),
      this.below(4) === 0 ? null : this.number('u8'),
      this.pick([0n, 4n, 5n]),
      Array.from({ length: this.below(5) }, () => this.number('u8')),
      new Map(['left', 'right'].map((field) => [field, this.number('i16')])),
    ]);
    return { name, text, inputs };
  }
}

export function randomPrograms(count) {
  return fc.sample(fc.noBias(fc.nat()), count).map((seed, at) => new Writer(seed).program(`random${at}`));
}
