#!/usr/bin/env bash
# A write that fails or is killed must lose nothing. A limit on file size stops the tool in the
# middle of one: by a signal, or with that ignored, by an error as on a full disk.
set -euo pipefail
tool=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache

fail() {
    echo "$*" >&2
    exit 1
}
kept_files() { find pack/tests out cache -type f ! -name '.shaderpack-*.tmp' | sort | xargs sha1sum; }

# under full|killed STATUS ARGUMENT...
under() {
    local trouble=$1 expected=$2 status=0 before output
    shift 2
    before=$(kept_files)
    output=$(
        ulimit -c 0 -f 0
        [[ $trouble == killed ]] || trap '' XFSZ
        MESA_SHADER_CACHE_DISABLE=true exec "$tool" "$@" 2>&1
    ) || status=$?
    ((status == expected)) || fail "$trouble: '$*' gave $status: $output"
    ((status != 2)) || [[ $output == *"cannot write"* ]] || fail "'$*' said: $output"
    [[ $(kept_files) == "$before" ]] || fail "$trouble: '$*' changed a file"
}

"$tool" init pack >/dev/null 2>&1
printf '[[test]]\nname = "flat"\nscene = "flat"\nsize = [32, 18]\nimage = "flat.png"\n' >pack/tests/stored.toml
commands=(
    "build pack -o out/pack.zip --no-cache"
    "compile pack -o out/stages --no-cache"
    "check pack --write-baseline --baseline out/baseline.json --no-cache"
    "test pack --filter stored --update --software"
)
for command in "${commands[@]}"; do "$tool" $command >/dev/null 2>&1; done
"$tool" check pack >/dev/null

printf '#version 330\nout vec4 c;\nvoid main() { c = vec4(1, 0, 1, 1); }\n' >pack/shaders/final.fsh
killed=$((128 + $(kill -l XFSZ)))
for command in "${commands[@]}"; do under full 2 $command; done
under full 0 check pack
[[ -z $(find . -name '.shaderpack-*.tmp') ]] || fail "a failed write left a file behind"
for command in "${commands[@]}" "check pack"; do under killed $killed $command; done
[[ $("$tool" check pack) == "$("$tool" check pack --no-cache)" ]] || fail "the cache is stale"
