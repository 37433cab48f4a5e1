domain Payments {
  behavior Refund {
    input { paid: Int, refunded: Int, wanted: Int }
    output {
      success: { amount: Int, left: Int }
      errors { INVALID, NOTHING_LEFT }
    }
    pre {
      wanted > 0
      0 <= refunded < paid
    }
    post success {
      result.amount > 0
      refunded + result.amount <= paid
      result.left == paid - refunded - result.amount
    }
    post NOTHING_LEFT { refunded >= paid }
  }
}
