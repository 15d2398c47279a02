// The vertex stage of a pass that finds where its pixels are in the scene.

#include "/lib/common.glsl"
#include "/lib/geometry/fullscreen.glsl"

out vec3 lineOfSight;

void main() {
    coverTarget();
    lineOfSight = sceneRay(uv);
}
