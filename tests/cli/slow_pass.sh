#!/bin/bash
# A pass that outlasts --time-limit ends the command, with a message and a JUnit file that fails.
set -eu
tool=$1
pack=$(mktemp -d)
trap 'rm -rf "$pack"' EXIT
mkdir "$pack/shaders" "$pack/tests"
cat >"$pack/shaders/deferred.csh" <<'END'
#version 430
layout(local_size_x = 64) in;
const ivec3 workGroups = ivec3(4096, 4096, 1);
layout(rgba8) uniform image2D colorimg4;
void main() {
    float sum = float(gl_GlobalInvocationID.x);
    for (int i = 0; i < 60000; ++i) sum = sin(sum + 1.0);
    imageStore(colorimg4, ivec2(0), vec4(sum));
}
END
printf '[[test]]\nname = "slow"\nscene = "empty"\n' >"$pack/tests/slow.toml"

stops() {
    local status=0
    "$tool" "$@" "$pack" --software --time-limit 1 >"$pack/out" || status=$?
    [ "$status" = 1 ]
    grep -q 'deferred has not finished after 1 seconds' "$pack/out"
}
stops render --size 8x8 -o "$pack/out.png"
stops check --render --state usual --no-cache -j 3
stops test --junit "$pack/junit.xml"
grep -q 'failures="1"' "$pack/junit.xml"
