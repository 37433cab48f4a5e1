# What every result of isl promises. Our own tests make the calls.
domain Pipeline {
  version: "1.0.0"

  type Clause = { status: String, derived: Boolean? }
  type Fault = { category: String }
  type Tests = { passed: Int, failed: Int }

  behavior BuildResult {
    input {
      clauses: List<Clause>
      errors: List<Fault>
      tests: Tests?
    }

    output {
      success: { verdict: String, exitCode: Int, score: Int, clauseResults: List<Clause> }
    }

    post success {
      # No PROVEN with an unproven clause, without a proven one, with an error, or without a passed test.
      result.verdict == "PROVEN" implies all(c in clauses: c.status in ["proven", "skipped"])
      result.verdict == "PROVEN" implies any(c in clauses: c.status == "proven" and c.derived != true)
      result.verdict == "PROVEN" implies input.errors.length == 0
      result.verdict == "PROVEN" and tests != null implies tests.passed > 0 and tests.failed == 0

      any(c in clauses: c.status == "violated") implies result.verdict == "FAILED"
      (result.exitCode == 0) == (result.verdict == "PROVEN")
      result.score >= 0 and result.score <= 100
      result.clauseResults.length == clauses.length
    }
  }
}
