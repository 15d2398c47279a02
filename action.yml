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
    - name: Look for shaderpack
      id: tool
      shell: bash
      run: |
        if ! command -v shaderpack >/dev/null; then
          # The built tool follows from its sources and from the system's libraries.
          cd "$GITHUB_ACTION_PATH"
          sources=$(find . -name .git -prune -o -type f -print0 | sort -z | xargs -0 sha256sum /etc/os-release | sha256sum)
          echo "key=shaderpack-$(uname -m)-${sources%% *}" >>"$GITHUB_OUTPUT"
          echo "folder=$RUNNER_TEMP/shaderpack-tool" >>"$GITHUB_OUTPUT"
        fi

    - name: Take the tool from the cache
      id: cache
      if: steps.tool.outputs.key != ''
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.tool.outputs.key }}
        path: ${{ steps.tool.outputs.folder }}

    - name: Build the tool, unless it was there
      if: steps.tool.outputs.key != ''
      shell: bash
      env:
        FOLDER: ${{ steps.tool.outputs.folder }}
      run: |
        [[ -x $FOLDER/bin/shaderpack ]] || "$GITHUB_ACTION_PATH/dev" portable "$FOLDER"
        "$GITHUB_ACTION_PATH/dev" drivers
        echo "$FOLDER/bin" >>"$GITHUB_PATH"

    # At once, so that a check that fails does not lose the build.
    - name: Keep the tool in the cache
      if: steps.tool.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.tool.outputs.key }}
        path: ${{ steps.tool.outputs.folder }}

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
