// @isl:requires 0 <= lo && lo <= hi
// @isl:ensures lo <= result && result <= hi
int midpoint(int lo, int hi) { return (lo + hi) / 2; }

// @isl:requires 0 <= lo && lo <= hi
// @isl:ensures lo <= result && result <= hi
int safe_midpoint(int lo, int hi) { return lo + (hi - lo) / 2; }
