// Integrals over an environment.

#if !defined LIGHT_ENVIRONMENT_INTEGRALS_GLSL
#define LIGHT_ENVIRONMENT_INTEGRALS_GLSL

#include "/lib/surface/brdf.glsl"

// The includer defines this: the mean radiance over `solidAngle` around `direction`.
vec3 environmentRadiance(vec3 direction, float solidAngle);

const int ENVIRONMENT_SAMPLES = 64;

// Evenly spread points of the unit square: a Fibonacci lattice.
vec2 latticePoint(int index) {
    return vec2((float(index) + 0.5) / float(ENVIRONMENT_SAMPLES),
                fract(float(index) * GOLDEN_RATIO));
}

// The environment as seen head-on in a GGX surface (Karis 2013). Each sample stands for the solid
// angle around it: Colbert and Krivanek 2007, "GPU-Based Importance Sampling".
vec3 filteredEnvironment(vec3 normal, float roughness) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < ENVIRONMENT_SAMPLES; ++i) {
        vec3 direction = sampleGgxReflection(normal, normal, roughness, latticePoint(i));
        float cosine = dot(normal, direction);
        if (cosine <= 0.0) continue;

        float density =
            distributionGgx(normal, normalize(normal + direction), square(roughness)) / 4.0;
        sum +=
            cosine *
            vec4(environmentRadiance(direction, 1.0 / (density * float(ENVIRONMENT_SAMPLES))), 1.0);
    }
    return sum.rgb / sum.a;
}

// The mean direction of the environment's light, over the whole sphere. It points to the dominant
// direction, and its length is the key fraction.
vec3 environmentMoment() {
    const float SOLID_ANGLE = 4.0 * PI / float(ENVIRONMENT_SAMPLES);

    vec4 sum = vec4(0.0, 0.0, 0.0, 1e-9);
    for (int i = 0; i < ENVIRONMENT_SAMPLES; ++i) {
        // Equal steps of height cut a sphere into equal areas.
        vec2 point = latticePoint(i);
        float height = 1.0 - 2.0 * point.x;
        vec3 direction = vec3(sqrt(1.0 - square(height)) * unitCircle(TAU * point.y), height).xzy;
        sum += luminance(environmentRadiance(direction, SOLID_ANGLE)) * vec4(direction, 1.0);
    }
    return sum.xyz / sum.w;
}

#endif
