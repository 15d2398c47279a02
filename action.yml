name: shaderpack check
description: Check a Minecraft shader pack, and mark each finding on its line

inputs:
  pack:
    description: The pack's folder or zip
    default: .
  sweep:
    description: How far to vary the options. One of none, values and pairs
    default: values
  targets:
    description: Loaders and GPUs, separated by spaces, or all. By default those of shaderpack.toml
    default: ""
  render:
    description: Also play the pack through the game's states, and report wrong values and pictures
    default: "false"
  html:
    description: Also write a page of the findings, with their pictures, to this folder
    default: ""
  sarif-file:
    description: Also write the findings to this SARIF file
    default: ""
  upload-sarif:
    description: Send that file to code scanning. The job needs `security-events` set to write
    default: "false"

runs:
  using: composite
  steps:
    - name: Build shaderpack, unless it is installed
      shell: bash
      run: |
        if ! command -v shaderpack >/dev/null; then
          "$GITHUB_ACTION_PATH/dev" build
          echo "$GITHUB_ACTION_PATH/build/bin" >>"$GITHUB_PATH"
        fi

    # Inputs reach the script as variables, so that none can become shell text.
    - name: Check the pack
      id: check
      shell: bash
      env:
        PACK: ${{ inputs.pack }}
        SWEEP: ${{ inputs.sweep }}
        TARGETS: ${{ inputs.targets }}
        RENDER: ${{ inputs.render }}
        HTML: ${{ inputs.html }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        UPLOAD_SARIF: ${{ inputs.upload-sarif }}
      run: |
        if [[ $UPLOAD_SARIF == true && -z $SARIF_FILE ]]; then
          echo "::error::upload-sarif needs sarif-file"
          exit 2
        fi
        flags=()
        [[ $SWEEP == none ]] || flags+=("--sweep=$SWEEP")
        [[ $RENDER != true ]] || flags+=(--render)
        [[ -z $HTML ]] || flags+=("--html=$HTML")
        read -ra names <<<"${TARGETS//$'\n'/ }"
        for target in "${names[@]}"; do flags+=("--target=$target"); done

        status=0
        shaderpack check "${flags[@]}" --format github -- "$PACK" || status=$?
        if [[ -n $SARIF_FILE ]] && ((status < 2)); then
          shaderpack check "${flags[@]}" --format sarif -- "$PACK" >"$SARIF_FILE" || status=$?
          [[ -s $SARIF_FILE ]] || exit 2
          echo "has-sarif=true" >>"$GITHUB_OUTPUT"
        fi
        exit "$status"

    - name: Upload the findings
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.check.outputs.has-sarif == 'true' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ inputs.sarif-file }}
