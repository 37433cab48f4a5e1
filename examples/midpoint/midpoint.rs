/// The middle of a binary search's range. The sum overflows, although the middle fits.
///
/// @isl:requires 0 <= low && low <= high
/// @isl:ensures low <= result && result <= high
pub fn midpoint(low: i32, high: i32) -> i32 {
    (low + high) / 2
}

/// @isl:requires 0 <= low && low <= high
/// @isl:ensures low <= result && result <= high
pub fn safe_midpoint(low: i32, high: i32) -> i32 {
    low + (high - low) / 2
}
