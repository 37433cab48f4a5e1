domain Auth {
  version: "1.0.0"

  entity User {
    id: String [unique]
    email: String [unique, pii]
    password_hash: String [secret]
    failed_attempts: Int
    locked_until: Timestamp?
  }

  entity Session {
    id: String [unique]
    user_id: String
    expires_at: Timestamp

    invariants {
      User.exists(user_id)
    }
  }

  behavior Login {
    input {
      email: String [pii]
      password: String [sensitive]
    }

    output {
      success: Session
      errors {
        INVALID_CREDENTIALS { when: "The email is unknown or the password is wrong" }
        LOCKED { when: "Three wrong passwords in a row, less than 15 minutes ago" }
      }
    }

    # A locked account never gets in, even with the right password.
    pre {
      User.lookup_by_email(email).locked_until == null or User.lookup_by_email(email).locked_until <= now()
    }

    post success {
      Session.exists(result.id)
      result.user_id == User.lookup_by_email(email).id
      result.expires_at == now() + 24.hours
      User.lookup_by_email(email).failed_attempts == 0
    }

    post INVALID_CREDENTIALS {
      # Failures count 1, 2, 3, and start again at 1 once the lock has run out.
      all(u in User.where(email: email): u.failed_attempts == old(User.lookup(u.id).failed_attempts) % 3 + 1)
      # The third one locks the account.
      all(u in User.where(email: email, failed_attempts: 3): u.locked_until == now() + 15.minutes)
    }

    post LOCKED {
      User.lookup_by_email(email).locked_until > now()
      # Trying again does not extend the lock.
      User.lookup_by_email(email).locked_until == old(User.lookup_by_email(email).locked_until)
    }

    post failure {
      no Session created
    }

    invariants {
      password never_logged
    }
  }
}
