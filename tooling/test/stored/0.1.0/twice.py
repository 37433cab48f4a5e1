# @isl:requires n >= 0
# @isl:ensures result == 2 * n
def twice(n: int) -> int:
    total = 0
    # @isl:invariant total == 2 * i
    for i in range(n):
        total += 2
    return total
