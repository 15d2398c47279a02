// Where clouds are. Positions are in world space.

#if !defined SKY_CLOUD_FIELD_GLSL
#define SKY_CLOUD_FIELD_GLSL

#include "/lib/core/noise.glsl"

// Above the build limit, so that terrain is never inside a cloud.
const float CLOUD_BASE = 520.0;
const float CLOUD_THICKNESS = CLOUD_STYLE == 0 ? 260.0 : 36.0;
const float CLOUD_TOP = CLOUD_BASE + CLOUD_THICKNESS;

// Per block, at a density of 1.
const float CLOUD_EXTINCTION = 0.055;

// How far the wind has carried the clouds. It veers through a full circle in the hour after which
// frameTimeCounter starts again, so the sky never jumps.
vec3 cloudDrift() {
    const float PERIOD = 3600.0;
    const float BLOCKS_PER_SECOND = 4.0;
    vec2 heading = unitCircle(TAU * frameTimeCounter / PERIOD);
    return vec3(heading.y, 0.0, 1.0 - heading.x) * BLOCKS_PER_SECOND * percent(CLOUD_SPEED) *
           PERIOD / TAU;
}

// From 0 to 1 in fair weather. Above 1, the sky is closed.
float cloudCover() {
    return mix(percent(CLOUD_COVER) + dailyCover, 1.1, rainStrength);
}

#if CLOUD_STYLE == 1
// Flat boxes on a grid, as the game draws them.
float cloudDensity(vec3 point) {
    const float CELL = 80.0;
    if (point.y < CLOUD_BASE || point.y > CLOUD_TOP) return 0.0;
    vec2 cell = floor(point.xz / CELL);
    float noise = 0.6 * valueNoise(cell * 0.3) + 0.4 * latticeNoise(cell).g;
    return step(mix(0.82, 0.3, cloudCover()), noise);
}

float coarseCloudDensity(vec3 point) {
    return cloudDensity(point);
}
#else
// Positive inside a cloud, and larger the deeper inside. `point` includes the drift.
float cloudBillows(vec3 point) {
    float height = (point.y - CLOUD_BASE) / CLOUD_THICKNESS;

    // Raising the threshold with height makes domes; raising it sharply below makes flat bases.
    float threshold = mix(0.665, 0.275, cloudCover()) + 0.26 * square(height) +
                      0.3 * square(ramp(0.25, 0.0, height));

    float weather = valueNoise(point.xz / 900.0);
    float shape = 0.36 * weather + 0.42 * valueNoise(point / 310.0) - threshold;
    const float SMALL_BILLOWS = 0.22;
    if (shape + SMALL_BILLOWS <= 0.0 || height > 1.0) return -1.0;
    return (shape + SMALL_BILLOWS * valueNoise(point / 115.0 + 31.0)) * ramp(1.0, 0.85, height);
}

float densityOfBillows(float billows) {
    return saturate(billows * 12.0);
}

const float MEAN_EROSION = 0.085;

// With even erosion, which is enough for light and shadow.
float coarseCloudDensity(vec3 point) {
    return densityOfBillows(cloudBillows(point) - MEAN_EROSION);
}

float cloudDensity(vec3 point) {
    float billows = cloudBillows(point);
    if (billows <= 0.0) return 0.0;

    // Folding the noise leaves round lumps with creases between them.
    float creases = 1.0 - abs(2.0 * valueNoise(point / 58.0) - 1.0);
    float erosion =
        0.4 * square(creases) + 0.36 * valueNoise(point / 24.0) + 0.24 * valueNoise(point / 10.0);
    return densityOfBillows(billows - 2.0 * MEAN_EROSION * erosion);
}
#endif

#endif
