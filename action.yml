name: isl verify
description: Runs the project's installed isl, annotates the findings, and fails unless the verdict is PROVEN.
inputs:
  spec:
    description: Spec files, folders or globs, one on each line. The default is the spec in isl.config.json.
  base:
    description: A git ref. With it, isl gate judges the change against that ref, and the spec comes from isl.config.json.
  working-directory:
    description: The project's folder. The paths in the other inputs are relative to it.
    default: .
  args:
    description: More arguments for isl verify or isl gate, one on each line. No shell reads them.
  result-file:
    description: Where to write the result as JSON, whatever the verdict.
    default: verify-results.json
  sarif-file:
    description: Where to write SARIF. The default is not to.
outputs:
  verdict:
    description: PROVEN, FAILED or INCOMPLETE_PROOF.
    value: ${{ steps.verify.outputs.verdict }}
  score:
    description: From 0 to 100.
    value: ${{ steps.verify.outputs.score }}
  file:
    description: The absolute path of the result file. It is empty if there is none.
    value: ${{ steps.verify.outputs.file }}
  sarif-file:
    description: The absolute path of the SARIF file. It is empty if there is none.
    value: ${{ steps.verify.outputs.sarif-file }}
runs:
  using: composite
  steps:
    - id: verify
      shell: bash
      run: node "$GITHUB_ACTION_PATH/tooling/action/run.mjs"
      env:
        ISL_ACTION_SPEC: ${{ inputs.spec }}
        ISL_ACTION_BASE: ${{ inputs.base }}
        ISL_ACTION_DIRECTORY: ${{ inputs.working-directory }}
        ISL_ACTION_ARGS: ${{ inputs.args }}
        ISL_ACTION_RESULT_FILE: ${{ inputs.result-file }}
        ISL_ACTION_SARIF_FILE: ${{ inputs.sarif-file }}
