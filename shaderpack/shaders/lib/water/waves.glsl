// The shape of the water: four travelling waves. Points are world x and z, in blocks (metres).

#if !defined WATER_WAVES_GLSL
#define WATER_WAVES_GLSL

const float GRAVITY = 9.81;

// Still water fills this much of its block.
const float WATER_REST_LEVEL = 8.0 / 9.0;

const int WAVE_COUNT = 4;
const vec4 WAVE_LENGTHS = vec4(5.5, 2.3, 1.0, 0.42);
const vec4 WAVE_NUMBERS = TAU / WAVE_LENGTHS;
const vec4 WAVE_HEADINGS = vec4(0.35, -0.55, 1.25, -0.15);  // Radians from +x
const vec4 WAVE_STEEPNESS = vec4(0.036, 0.044, 0.044, 0.034);  // Amplitude times wave number

// Water has a vertex at each block's corner, which can only follow this many of the waves.
const int DISPLACING_WAVES = 2;

struct Wave {
    float height;
    vec2 slope;
    vec3 curvature;  // Second derivatives: xx, xz and zz
};

// Rain roughens the water.
float waveStrength() {
    return percent(WAVE_HEIGHT) * (1.0 + 0.4 * rainStrength);
}

// A plain sine would rule the sea with straight lines. Two slow swells across it bend its crests
// and gather them into groups.
Wave travellingWave(int index, vec2 point) {
    const vec2 BEND = vec2(1.5, 1.9);
    const vec2 GROUPING = vec2(0.35, 0.25);

    float k = WAVE_NUMBERS[index];
    float omega = sqrt(GRAVITY * k);  // Deep water's dispersion
    vec2 heading = unitCircle(WAVE_HEADINGS[index]);
    mat2 swellVectors = k * mat2(heading, -heading.y, heading.x) * mat2(0.093, 0.31, -0.127, 0.137);
    vec2 swellPhases = point * swellVectors - omega * frameTimeCounter * vec2(0.09, -0.05) + float(index);
    vec2 swellSines = sin(swellPhases);
    vec2 swellCosines = cos(swellPhases);

    float phase = k * dot(heading, point) - omega * frameTimeCounter + dot(BEND, swellSines);
    vec2 phaseSlope = k * heading + swellVectors * (BEND * swellCosines);
    float meanAmplitude = waveStrength() * WAVE_STEEPNESS[index] / k;
    float amplitude = meanAmplitude * (1.0 + dot(GROUPING, swellCosines));
    vec2 amplitudeSlope = -meanAmplitude * swellVectors * (GROUPING * swellSines);

    float height = amplitude * sin(phase);
    // Curvature keeps only its leading term, which is all that caustics need.
    return Wave(height, amplitude * cos(phase) * phaseSlope + amplitudeSlope * sin(phase),
                -height * phaseSlope.xxy * phaseSlope.xyy);
}

// How much of each wave can be seen in a pixel that covers `footprint` blocks.
vec4 resolvedWaves(float footprint) {
    return saturate(1.5 - 3.0 * footprint / WAVE_LENGTHS);
}

Wave waveSum(vec2 point, vec4 weights) {
    Wave sum = Wave(0.0, vec2(0.0), vec3(0.0));
    for (int i = 0; i < WAVE_COUNT; ++i) {
        if (weights[i] <= 0.0) continue;
        Wave wave = travellingWave(i, point);
        sum.height += wave.height * weights[i];
        sum.slope += wave.slope * weights[i];
        sum.curvature += wave.curvature * weights[i];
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
    return mix(mix(waveDisplacement(corner), waveDisplacement(corner + vec2(1.0, 0.0)), along.x),
               mix(waveDisplacement(corner + vec2(0.0, 1.0)), waveDisplacement(corner + 1.0), along.x), along.y);
}

struct WaterSurface {
    vec3 normal;
    float roughness;  // From the waves that are too small to see
};

// `position` is in scene space, and `faceNormal` is on the side that is seen.
WaterSurface waterSurface(vec3 position, vec3 faceNormal) {
    const float CALM_ALPHA = 0.012;  // Ripples finer than any of the waves

    float viewDistance = max(length(position), 1e-3);
    float facing = abs(dot(position, faceNormal)) / viewDistance;
    vec4 resolved = resolvedWaves(viewDistance * pixelAngle() * inversesqrt(max(facing, 0.01)));

    // On a waterfall, the waves run down the face.
    vec3 world = position + cameraPosition;
    bool isLevel = abs(faceNormal.y) > 0.5;
    vec2 point = isLevel ? world.xz : vec2(-world.y, 2.0 * (world.x + world.z));
    vec2 slope = waveSum(point, resolved).slope;
    vec3 tilt = isLevel ? vec3(slope.x, 0.0, slope.y) * sign(faceNormal.y) : slope.yxy;

    // Slopes that are filtered out widen the highlight instead (Bruneton et al. 2010, "Real-time
    // Realistic Ocean Lighting using Seamless Transitions from Geometry to BRDF").
    vec4 steepness = WAVE_STEEPNESS * waveStrength();
    float alpha2 = square(CALM_ALPHA) + dot(1.0 - resolved * resolved, steepness * steepness);
    return WaterSurface(normalize(faceNormal - tilt), sqrt(sqrt(alpha2)));
}

// How much the waves at `entry` concentrate light at `depth` below them: one over the area that a
// patch of surface maps to. It averages about 1.
float waveCaustics(vec2 entry, float depth, float footprint) {
    // Refraction turns a ray by a quarter of the slope. Deeper down the pattern would fold over
    // itself, which one lookup cannot follow, so it is held at its sharpest and faded.
    const float SHARPEST_DEPTH = 0.8;
    const float FOCUS = 3.2;

    vec4 weights = resolvedWaves(3.0 * footprint) * vec4(1.6, 1.5, 0.75, 0.12);
    vec3 bend = waveSum(entry, weights).curvature * FOCUS;
    float area = (1.0 + bend.x) * (1.0 + bend.z) - square(bend.y);
    // The sun's width keeps the lines from being infinitely bright.
    float concentration = 0.7 * inversesqrt(square(area) + 0.06);
    return mix(1.0, concentration, ramp(0.0, SHARPEST_DEPTH, depth) * weights.y / 1.5 * exp(-0.04 * depth));
}

#endif
