// The shape of the water: four travelling waves. Points are world x and z, in blocks (metres).

#if !defined WATER_WAVES_GLSL
#define WATER_WAVES_GLSL

#include "/lib/core/noise.glsl"

const float GRAVITY = 9.81;

// Still water fills this much of its block.
const float WATER_REST_LEVEL = 8.0 / 9.0;

const int WAVE_COUNT = 4;
const vec4 WAVE_LENGTHS = vec4(5.5, 2.3, 1.0, 0.42);
const vec4 WAVE_NUMBERS = TAU / WAVE_LENGTHS;
const vec4 WAVE_HEADINGS = vec4(0.35, -0.55, 1.25, -0.15);    // Radians from +x
const vec4 WAVE_STEEPNESS = vec4(0.055, 0.055, 0.05, 0.045);  // Amplitude times wave number

// Water has a vertex at each block's corner, which can only follow this many of the waves.
const int DISPLACING_WAVES = 2;

struct Wave {
    float height;
    vec2 slope;
};

// Rain roughens the water.
float waveStrength() {
    return percent(WAVE_HEIGHT) * (1.0 + 0.4 * rainStrength);
}

// Deep water's dispersion, in radians a second.
float waveFrequency(float waveNumber) {
    return sqrt(GRAVITY * waveNumber);
}

// A plain sine would rule the sea with straight lines. Here noise varies the amplitudes of a sine
// and a cosine, which breaks the crests up and gathers them into groups, as a real sea's spread of
// wavelengths does. The groups travel at half the speed of the crests.
Wave travellingWave(int index, vec2 point) {
    const vec2 GROUP_SIZE = vec2(1.3, 1.0);  // In wavelengths, along the heading and across it

    float k = WAVE_NUMBERS[index];
    float omega = waveFrequency(k);
    vec2 heading = unitCircle(WAVE_HEADINGS[index]);
    mat2 groupAxes = mat2(heading / GROUP_SIZE.x, vec2(-heading.y, heading.x) / GROUP_SIZE.y) /
                     WAVE_LENGTHS[index];
    vec2 group = (point - heading * 0.5 * omega / k * frameTimeCounter) * groupAxes;
    vec2 uv = (floor(group) + 1.0) / float(noiseTextureResolution);
    vec3 a = noiseWithGradient(textureGather(noisetex, uv, 0), fract(group));
    vec3 b = noiseWithGradient(textureGather(noisetex, uv, 1), fract(group));

    float amplitude = waveStrength() * WAVE_STEEPNESS[index] / k;
    vec2 carrier = amplitude * unitCircle(k * dot(heading, point) - omega * frameTimeCounter);
    vec3 modulated = a * carrier.x + b * carrier.y;
    vec2 carrierSlope = k * heading * (b.x * carrier.x - a.x * carrier.y);
    return Wave(modulated.x, carrierSlope + groupAxes * modulated.yz);
}

// How much of each wave can be seen in a pixel that covers `footprint` blocks.
vec4 resolvedWaves(float footprint) {
    return saturate(1.5 - 3.0 * footprint / WAVE_LENGTHS);
}

Wave waveSum(vec2 point, vec4 weights) {
    Wave sum = Wave(0.0, vec2(0.0));
    for (int i = 0; i < WAVE_COUNT; ++i) {
        if (weights[i] <= 0.0) continue;
        Wave wave = travellingWave(i, point);
        sum.height += wave.height * weights[i];
        sum.slope += wave.slope * weights[i];
    }
    return sum;
}

// How far a vertex of the water is lifted.
float waveDisplacement(vec2 point) {
    float height = 0.0;
    for (int i = 0; i < DISPLACING_WAVES; ++i) height += travellingWave(i, point).height;
    return height;
}

// The same between vertices, as the surface is drawn.
float drawnDisplacement(vec2 point) {
    vec2 corner = floor(point);
    vec2 along = point - corner;
    return mix(
        mix(waveDisplacement(corner), waveDisplacement(corner + vec2(1.0, 0.0)), along.x),
        mix(waveDisplacement(corner + vec2(0.0, 1.0)), waveDisplacement(corner + 1.0), along.x),
        along.y);
}

struct WaterSurface {
    vec3 normal;
    float roughness;  // From the waves that are too small to see
};

// `position` is in scene space, and `faceNormal` is on the side that is seen.
// `coarseness` is how many pixels are taken as one.
WaterSurface waterSurface(vec3 position, vec3 faceNormal, float coarseness) {
    const float CALM_ALPHA = 0.012;  // Ripples finer than any of the waves

    float viewDistance = max(length(position), 1e-3);
    float facing = abs(dot(position, faceNormal)) / viewDistance;
    vec4 resolved =
        resolvedWaves(coarseness * viewDistance * pixelAngle() * inversesqrt(max(facing, 0.01)));

    // On a waterfall, the waves run down the face.
    vec3 world = position + cameraPosition;
    bool isLevel = abs(faceNormal.y) > 0.5;
    vec2 point = isLevel ? world.xz : vec2(-world.y, 2.0 * (world.x + world.z));
    vec2 slope = waveSum(point, resolved).slope;
    vec3 tilt = isLevel ? vec3(slope.x, 0.0, slope.y) * sign(faceNormal.y) : slope.yxy;

    // Slopes that are filtered out widen the highlight instead (Bruneton et al. 2010, "Real-time
    // Realistic Ocean Lighting using Seamless Transitions from Geometry to BRDF").
    const float RMS_AMPLITUDE = 0.6;
    vec4 steepness = RMS_AMPLITUDE * WAVE_STEEPNESS * waveStrength();
    float alpha2 = square(CALM_ALPHA) + dot(1.0 - resolved * resolved, steepness * steepness);
    return WaterSurface(normalize(faceNormal - tilt), sqrt(sqrt(alpha2)));
}

#endif
