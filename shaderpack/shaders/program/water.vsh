// Unpacks the eye once for the whole water pass.

#include "/lib/common.glsl"
#include "/lib/geometry/fullscreen.glsl"
#include "/lib/water/eye.glsl"

out vec3 lineOfSight;
flat out vec3 eyePlace;
flat out vec3 eyeTint;

void main() {
    coverTarget();
    lineOfSight = sceneRay(uv);
    Eye eye = storedEye();
    eyePlace = vec3(eye.depth, eye.restLevel, eye.nearness);
    eyeTint = eye.tint;
}
