// Works out how strongly the whole picture is smoothed and sharpened.

#include "/lib/common.glsl"
#include "/lib/geometry/fullscreen.glsl"
#include "/lib/water/eye.glsl"

flat out float antialiasing;
flat out float sharpening;

// After temporal antialiasing there is little left to do, and textures would only lose detail.
#if defined TAA
const float FXAA_STRENGTH = 0.3;
#else
const float FXAA_STRENGTH = 1.0;
#endif

void main() {
    coverTarget();
    // Under water, nothing is quite sharp.
    float submerged = submersion(storedEye());
#ifdef FXAA
    antialiasing = mix(FXAA_STRENGTH, 1.0, submerged);
#else
    antialiasing = 0.0;
#endif
    sharpening = percent(SHARPENING) * (1.0 - submerged);
}
