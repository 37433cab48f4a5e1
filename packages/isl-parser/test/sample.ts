export const SAMPLE = `domain Shop.Orders {
  version: "1.0.0"

  type Money = Decimal { min: 0, precision: 2 }
  enum Status { OPEN PAID }

  entity Order {
    id: String [immutable, unique]
    total: Money
    status: Status
    note: String?
    invariants {
      total < 101
      - note != "café" or total > 102
    }
    lifecycle {
      OPEN -> PAID
    }
  }

  behavior Pay {
    description: "Pays an order"
    input {
      id: String
      amounts: List<Money>
    }
    output {
      success: Order
      errors {
        REFUSED { when: "not covered" }
      }
    }
    preconditions {
      Order.lookup(id).total > 103
    }
    post success {
      result.total ==
        sum(amounts) + 104
      all(a in amounts: a < 105)
    }
    temporal {
      - within 5s: done
    }
    postconditions {
      REFUSED implies {
        - Order.count < 106
        - takes at most 107 tries
      }
    }
    invariant amounts.length < 108
  }

  invariants {
    Order.count < 109
  }
}
`;
