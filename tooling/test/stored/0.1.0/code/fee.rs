const LIMIT: u16 = 1000;
type Cents = u16;
pub struct Line { price: Cents, is_gift: bool }

fn is_fair(fee: Cents) -> bool { fee <= LIMIT }

// @isl:requires line.price <= LIMIT
// @isl:ensures is_fair(result)
pub fn fee(line: Line, rates: &[i32], cap: Option<u8>) -> Cents { line.price / 2 }
