domain Shop {
  version: "1.0.0"

  type Cents = Int { min: 0 }

  entity Account {
    id: String [unique]
    balance: Cents
    invariants { balance <= 1000000 }
  }

  behavior Pay {
    input { id: String, amount: Cents, pin: String [secret], at: Timestamp? }
    output { success: Cents  errors { REFUSED } }
    pre { amount > 0 }
    post success {
      result == Account.lookup(id).balance
      result == old(Account.lookup(id).balance) - amount
      "the receipt is polite"
    }
    post REFUSED { amount > Account.lookup(id).balance }
    invariants { pin never_logged }
  }
}
