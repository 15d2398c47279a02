// Unpacks the eye once for the whole water pass.

#include "/lib/common.glsl"
#include "/lib/geometry/fullscreen.glsl"
#include "/lib/water/eye.glsl"

flat out vec3 eyePlace;
flat out vec3 eyeTint;

void main() {
    coverTarget();
    Eye eye = storedEye();
    eyePlace = vec3(eye.depth, eye.restLevel, eye.nearness);
    eyeTint = eye.tint;
}
