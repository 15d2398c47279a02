// The vertex stage of a pass that has nothing to work out ahead of its pixels.

#include "/lib/geometry/fullscreen.glsl"

void main() {
    coverTarget();
}
