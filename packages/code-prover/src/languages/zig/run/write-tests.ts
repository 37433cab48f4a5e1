import path from 'node:path';
import { read } from '../../../ir/build.js';
import type { Variable } from '../../../ir/program.js';
import { statementsUnder, substitute } from '../../../ir/walk.js';
import type { Regression, SourceFile } from '../../../language.js';
import { type Spelling, type WrittenTest, writtenTest } from '../../compiled/regressions.js';
import type { HostType } from '../../compiled/types.js';
import type { Container, ZigFunction } from '../module/container.js';
import { hasModifier } from '../syntax/nodes.js';
import { typesIn } from '../values/types.js';
import { FAULTS } from './faults.js';
import { identifier, literalOf, quoted } from './literals.js';

const infix = (operator: string): string => `($1 ${operator} $2)`;

const SPELLING: Spelling = {
  literal: literalOf,
  field: (value, name, owner) =>
    owner.kind === 'struct' && owner.isTuple ? `${value}[${name}]` : `${value}.${identifier(name)}`,
  forms: {
    ...{ and: infix('and'), or: infix('or'), not: '!$1', conditional: '(if ($1) $2 else $3)' },
    ...{ wide: 'isl.wide($1)', int: 'isl.wide($1)', 'optional.get': '$1.?', 'optional.isAbsent': '($1 == null)' },
    ...{ 'int.equal': infix('=='), 'int.less': infix('<'), 'int.atMost': infix('<=') },
    ...{ 'other.equal': infix('=='), 'other.less': infix('<'), 'other.atMost': infix('<=') },
    ...{ 'int.add': infix('+'), 'int.sub': infix('-'), 'int.mul': infix('*') },
    ...{ 'int.and': infix('&'), 'int.or': infix('|'), 'int.xor': infix('^') },
    ...{ 'int.truncDiv': '@divTrunc($1, $2)', 'int.truncRem': '@rem($1, $2)' },
    ...{ 'int.floorDiv': '@divFloor($1, $2)', 'int.floorRem': '@mod($1, $2)' },
    ...{ 'int.shiftLeft': '@shlExact($1, @intCast($2))', 'int.shiftRight': '($1 >> @intCast($2))' },
    'int.toFloat': '@as(f64, @floatFromInt($1))',
    ...{ 'float.add': infix('+'), 'float.sub': infix('-'), 'float.mul': infix('*'), 'float.div': infix('/') },
    ...{ 'float.neg': '(-$1)', 'float.abs': '@abs($1)', 'float.sqrt': '@sqrt($1)' },
    ...{ 'float.isNaN': 'isl.std.math.isNan($1)', 'float.isFinite': 'isl.std.math.isFinite($1)' },
  },
};

const HELPERS = `const isl = struct {
    const std = @import("std");

    /// Integers in a contract do not overflow.
    fn wide(value: anytype) i512 {
        return if (@typeInfo(@TypeOf(value)) == .@"enum") @intFromEnum(value) else value;
    }
};`;

const IN_COPY = String.raw`/// A test cannot call a private function of another file, or go on after a panic. So ${'`'}code${'`'} runs in a copy of the file.
fn runInCopy(file: []const u8, may_reject: bool, code: []const u8) !void {
    const std = isl.std;
    var arena = std.heap.ArenaAllocator.init(std.testing.allocator);
    defer arena.deinit();
    const memory = arena.allocator();
    const source = try std.fs.cwd().readFileAlloc(memory, file, 1 << 24);
    // Beside the original, so that its imports are found.
    const copy = try std.fmt.allocPrint(memory, "{s}.isl-{x}.zig", .{ file, std.crypto.random.int(u32) });
    try std.fs.cwd().writeFile(.{ .sub_path = copy, .data = try std.mem.join(memory, "\n", &.{ source, code }) });
    defer std.fs.cwd().deleteFile(copy) catch {};
    const argv = [_][]const u8{ "zig", "test", copy, "--test-filter", "isl counterexample" };
    const child = try std.process.Child.run(.{ .allocator = memory, .argv = &argv, .max_output_bytes = 1 << 24 });
    if (child.term == .Exited and child.term.Exited == 0) return;
    const at = std.mem.indexOf(u8, child.stderr, " panic: ") orelse child.stderr.len;
    if (may_reject and at < child.stderr.len) {
        const faults = [_][]const u8{ FAULTS };
        for (faults) |fault| {
            if (std.mem.startsWith(u8, child.stderr[at + " panic: ".len ..], fault)) break;
        } else return;
    }
    std.debug.print("{s}\n", .{child.stderr});
    return error.ContractBroken;
}`;

function isPublic({ node, owner }: Pick<ZigFunction, 'node' | 'owner'>): boolean {
  const declaring = ({ parent, node: own }: Container): boolean => {
    const declaration = parent?.node.children.find(({ children }) => children.includes(own));
    return !parent || (!!declaration && isPublic({ node: declaration, owner: parent }));
  };
  return hasModifier(node, 'pub') && declaring(owner);
}

/** Whether a plain `@import` of `file` serves. */
function isDirect({ unit }: WrittenTest, file: string): boolean {
  const namesType = (type: HostType): boolean =>
    /^\[\](?!const )/.test(type.name) && !/^\[\](?:[iu](?:\d+|size)|f64|bool)$/.test(type.name);
  return (
    !file.startsWith('../') &&
    isPublic(unit.definition as ZigFunction) &&
    !unit.signature.parameters.some(({ type }) => typesIn(type).some(namesType)) &&
    !statementsUnder(unit).some((statement) => statement.kind === 'throw' && statement.exception === 'panic')
  );
}

function testText({ unit, calls, claim, mustReturn }: WrittenTest, title: string, prefix: string): string {
  const lines = calls.flatMap(({ name, args }, at) => {
    const call = `${prefix}${unit.qualifiedName}(${args.join(', ')})${unit.signature.mayFail ? (mustReturn ? ' catch |failure| return failure' : ' catch return') : ''}`;
    const isUsed = [claim ?? '', ...calls.slice(at + 1).flatMap((later) => later.args)].some((text) =>
      new RegExp(`\\b${name}\\b`).test(text),
    );
    return isUsed ? `const ${name} = ${call};` : `_ = ${call};`;
  });
  const checks = claim ? [`try isl.std.testing.expect(${claim});`] : [];
  return [`test ${quoted(title)} {`, ...[...lines, ...checks].map((line) => `    ${line}`), '}'].join('\n');
}

/** A local must not have the name of one of the file's declarations. */
function withOwnNames(test: Regression): Regression {
  const results = new Map(test.calls.map(({ result }, at) => [result, { ...result, name: `isl_result${at || ''}` }]));
  const reads = new Map([...results].map(([old, variable]) => [old, read(variable)]));
  return {
    ...test,
    calls: test.calls.map(({ result, args }) => ({
      result: results.get(result) as Variable,
      args: args.map((arg) => substitute(arg, reads)),
    })),
    claim: test.claim && substitute(test.claim, reads),
  };
}

export function writeTests(location: string, tests: readonly (Regression & { source: SourceFile })[]): string {
  let needsCopy = false;
  const texts = tests.map((regression, at): string => {
    const { source } = regression;
    const test = writtenTest(SPELLING, withOwnNames(regression));
    const [file, title] = [
      path.relative(path.dirname(location), source.location).replaceAll(path.sep, '/'),
      `${at + 1}: ${test.title}`,
    ];
    if (isDirect(test, file)) return testText(test, title, `@import(${quoted(file)}).`);
    needsCopy = true;
    const code = `${HELPERS}\n${testText(test, 'isl counterexample', '')}`
      .split('\n')
      .map((line) => `        \\\\${line}`);
    return [
      `test ${quoted(title)} {`,
      `    try runInCopy(${quoted(source.file)}, ${!test.mustReturn},`,
      ...code,
      '    );',
      '}',
    ].join('\n');
  });
  const inCopy = IN_COPY.replace('FAULTS', FAULTS.flatMap(([, ...messages]) => messages.map(quoted)).join(', '));
  const header = '//! Counterexamples that isl found. Run them with `zig test`, in the folder where isl ran.';
  return `${[header, ...texts, HELPERS, ...(needsCopy ? [inCopy] : [])].join('\n\n')}\n`;
}
