const limit: u16 = 1000;
const Cents = u16;
const Line = struct { price: Cents, is_gift: bool };

fn isFair(fee_due: Cents) bool { return fee_due <= limit; }

// @isl:requires line.price <= limit
// @isl:ensures isFair(result)
pub fn fee(line: Line, rates: []const i32, cap: ?u8) Cents { _ = rates; _ = cap; return line.price / 2; }
