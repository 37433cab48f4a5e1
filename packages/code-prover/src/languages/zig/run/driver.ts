import { READY } from '../../compiled/replay.js';
import { quoted } from './literals.js';

export const PANIC = 'isl-panic: ';

/**
 * The root of the program, so the user's `main` and panic handler are not used. It keeps clear of formatting and
 * stack traces, which are most of the time that a small Zig program takes to build.
 */
export const DRIVER = String.raw`const std = @import("std");
const subject = @import("subject.zig");

pub const std_options: std.Options = .{ .enable_segfault_handler = false };
pub const panic = std.debug.FullPanic(stop);

fn stop(message: []const u8, _: ?usize) noreturn {
    for ([_][]const u8{ "\n${PANIC}", message, "\n" }) |text| std.fs.File.stderr().writeAll(text) catch {};
    std.process.exit(70);
}

fn put(text: []const u8) void {
    std.fs.File.stdout().writeAll(text) catch std.process.exit(71);
}

fn putHex(bytes: []const u8) void {
    for (bytes) |byte| put(&.{ "0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15] });
}

fn putBits(comptime Bits: type, value: Bits) void {
    var bytes: [@bitSizeOf(Bits) / 8]u8 = undefined;
    std.mem.writeInt(Bits, &bytes, value, .big);
    putHex(&bytes);
}

fn show(value: anytype) void {
    switch (@typeInfo(@TypeOf(value))) {
        .void => put("{\"undefined\":true}"),
        .bool => put(if (value) "true" else "false"),
        .@"enum" => show(@intFromEnum(value)),
        .optional => if (value) |inner| show(inner) else put("null"),
        .int => |int| {
            put(if (value < 0) "{\"int\":\"-0x" else "{\"int\":\"0x");
            const Wide = std.meta.Int(int.signedness, (int.bits / 64 + 1) * 64);
            putBits(std.meta.Int(.unsigned, @bitSizeOf(Wide)), @abs(@as(Wide, value)));
            put("\"}");
        },
        .float => {
            put("{\"float\":\"");
            putBits(u64, @bitCast(value));
            put("\"}");
        },
        .@"struct" => |info| {
            put("{\"record\":[");
            inline for (info.fields, 0..) |field, at| {
                put(if (at == 0) "[\"" else ",[\"");
                put(field.name);
                put("\",");
                show(@field(value, field.name));
                put("]");
            }
            put("]}");
        },
        else => {
            put("[");
            for (value, 0..) |item, at| {
                if (at > 0) put(",");
                show(item);
            }
            put("]");
        },
    }
}

var mark: []const u8 = "";

fn begin() void {
    put("\n");
    put(mark);
}

fn reply(result: anytype) void {
    if (@typeInfo(@TypeOf(result)) == .error_union) {
        if (result) |value| return reply(value) else |failure| {
            begin();
            put("{\"kind\":\"threw\",\"exception\":\"error\",\"message\":\"error.");
            put(@errorName(failure));
            put("\",\"code\":\"");
            put(@errorName(failure));
            return put("\"}\n");
        }
    }
    begin();
    put("{\"kind\":\"returned\",\"value\":");
    show(result);
    put("}\n");
}

/// The arguments are not known at compile time in here, so a fault is no compile error.
pub noinline fn call(comptime function: anytype, arguments: std.meta.ArgsTuple(@TypeOf(function))) void {
    reply(@call(.auto, function, arguments));
}

pub fn main() void {
    var words = std.process.argsWithAllocator(std.heap.page_allocator) catch std.process.exit(72);
    _ = words.skip();
    var first: usize = 0;
    for (words.next().?) |digit| first = first * 10 + (digit - '0');
    mark = words.next().?;
    begin();
    put(${quoted(`${READY}\n`)});
    while (subject.isl_call(first)) first += 1;
}
`;
