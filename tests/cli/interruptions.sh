#!/usr/bin/env bash
# What needs a process of its own: signals, and a current folder that is deleted.
set -euo pipefail
tool=$1
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache
fail() {
    echo "$*" >&2
    exit 1
}
await() {
    for _ in {1..6000}; do
        "$@" && return
        sleep 0.01
    done
    fail "never true: $*"
}
has_litter() { [[ -n $(find out -name '*.tmp') ]]; }
is_writing_or_done() { has_litter || [[ -e out/p.zip ]]; }

mkdir -p original/shaders out
printf '#version 330\nvoid main() {}\n' >original/shaders/final.fsh
cp -r original p
head -c 40M /dev/urandom >p/shaders/ballast.dat
for signal in TERM KILL; do
    "$tool" build p -o out/p.zip --no-spirv &
    await is_writing_or_done
    kill -s $signal $! || true
    wait $! || true
    [[ $signal == TERM ]] || "$tool" build original -o out/p.zip
    ! has_litter || fail "$signal left litter"
    rm -f out/p.zip
done

(cd p && exec "$tool" check --watch >../log 2>&1) &
await grep -qs watching log
rm -r p
cp -r original p
echo 'broken(' >>p/shaders/final.fsh
await grep -q syntax-error log
