from dataclasses import dataclass
from typing import Literal, Optional

LIMIT = 1000

@dataclass
class Line:
    price: int
    kind: Literal["item", "gift"]

def is_fair(fee: int) -> bool:
    return abs(fee) <= LIMIT

# @isl:requires len(lines) <= LIMIT
# @isl:ensures is_fair(result)
def size(lines: list[Line], note: Optional[str], rate: tuple[float, bool]) -> int:
    return len(lines)
