domain Bank {
  version: "1.0.0"

  entity Account {
    id: String [unique]
    balance: Int

    invariants {
      balance >= 0
    }
  }

  behavior Transfer {
    input {
      source: String
      target: String
      amount: Int
    }

    output {
      success: { moved: Int }
      errors {
        UNKNOWN_ACCOUNT { when: "The source or the target does not exist" }
        INVALID_AMOUNT { when: "The amount is not a positive number of cents" }
        INSUFFICIENT_FUNDS { when: "The source holds less than the amount" }
      }
    }

    pre {
      amount > 0
      Account.exists(source) and Account.exists(target)
    }

    post success {
      result.moved == amount
      source != target implies Account.lookup(source).balance == old(Account.lookup(source).balance) - amount
      source != target implies Account.lookup(target).balance == old(Account.lookup(target).balance) + amount
      # Too weak on purpose: it says only that some money is left.
      sum(Account, a => a.balance) > 0
    }

    post INSUFFICIENT_FUNDS {
      Account.lookup(source).balance < amount
    }

    post failure {
      all(a in Account: a.balance == old(Account.lookup(a.id).balance))
    }
  }
}
