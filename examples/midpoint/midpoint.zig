/// @isl:requires lo <= hi
/// @isl:ensures lo <= result and result <= hi
pub fn midpoint(lo: u32, hi: u32) u32 {
    return (lo + hi) / 2;
}

/// @isl:requires lo <= hi
/// @isl:ensures lo <= result and result <= hi
pub fn safeMidpoint(lo: u32, hi: u32) u32 {
    return lo + (hi - lo) / 2;
}
