package midpoint

// @isl:requires 0 <= lo && lo <= hi
// @isl:ensures lo <= result && result <= hi
func Midpoint(lo, hi int32) int32 { return (lo + hi) / 2 }

// @isl:requires 0 <= lo && lo <= hi
// @isl:ensures lo <= result && result <= hi
func SafeMidpoint(lo, hi int32) int32 { return lo + (hi - lo) / 2 }
