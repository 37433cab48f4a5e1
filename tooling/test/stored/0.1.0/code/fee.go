package fee

const Limit = 1000

type Cents uint16
type Line struct {
	Price  Cents
	IsGift bool
}

func isFair(fee Cents) bool { return fee <= Limit }

// @isl:requires line.Price <= Limit
// @isl:ensures isFair(result)
func Fee(line Line, rates []int32) Cents { return line.Price / 2 }
