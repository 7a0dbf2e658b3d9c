name: netfmt check
description: Fails a change that breaks a wire format with no version bump, and annotates its lines.

inputs:
  base:
    description: The revision to judge against. By default, a pull request's base branch.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || '' }}
  folder:
    description: The folder with netfmt.toml.
    default: .

runs:
  using: composite
  steps:
    - name: Install netfmt
      shell: bash
      run: |
        rustup toolchain install 1.95 --profile minimal --no-self-update
        cargo +1.95 install --locked --path "$GITHUB_ACTION_PATH/../../../netfmt/cli" --root "$RUNNER_TEMP/netfmt"
        echo "$RUNNER_TEMP/netfmt/bin" >> "$GITHUB_PATH"
    - name: Check the wire format
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        FOLDER: ${{ inputs.folder }}
      run: |
        check=(netfmt -C "$FOLDER" check ${BASE:+--base "$BASE"})
        "${check[@]}" --format markdown >> "$GITHUB_STEP_SUMMARY" 2> /dev/null || true
        "${check[@]}" --format github
