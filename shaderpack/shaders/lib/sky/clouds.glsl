// How clouds look, after Schneider 2015, "The Real-time Volumetric Cloudscapes of Horizon: Zero
// Dawn".

#if !defined SKY_CLOUDS_GLSL
#define SKY_CLOUDS_GLSL

#include "/lib/sky/cloud_field.glsl"
#include "/lib/sky/sky.glsl"

// Air hides 63% of a cloud this many blocks away.
const float CLOUD_VISIBILITY = 11000.0;

struct CloudLight {
    vec3 direction;
    vec3 illuminance;
    vec3 ambient;
};

// Clouds keep the sun for a while after the ground has lost it. `altitude` is in kilometres.
CloudLight cloudLight(float altitude) {
    const float LAST_SUNLIGHT = -0.07;
    bool isSunlit = sunDirection.y > LAST_SUNLIGHT;
    vec3 illuminance = isSunlit ? sunlightAt(altitude) : moonlightAt(altitude);
    illuminance *= smoothstep(0.0, 0.03, abs(sunDirection.y - LAST_SUNLIGHT)) *
                   mix(1.0, 0.1, rainStrength) * (1.0 - 0.7 * storminess);

    vec3 ambient = 0.6 * skyGlow(UP) + 0.4 * skyGlow(normalize(vec3(0.0, 0.25, 1.0)));
    return CloudLight(isSunlit ? sunDirection : -sunDirection, illuminance, ambient);
}

// From three probes, each standing for a longer stretch of the way to the light.
float opticalDepthToLight(vec3 point, vec3 direction) {
    const float SCALE = CLOUD_STYLE == 0 ? 1.0 : 0.35;
    const vec3 DISTANCES = SCALE * vec3(13.0, 48.0, 125.0);
    const vec3 STRETCHES = SCALE * vec3(34.0, 40.0, 100.0);
    vec3 densities = vec3(cloudDensity(point + direction * DISTANCES.x),
                          coarseCloudDensity(point + direction * DISTANCES.y),
                          coarseCloudDensity(point + direction * DISTANCES.z));
    return CLOUD_EXTINCTION * dot(densities, STRETCHES);
}

// The radiance that a point of cloud sends to the eye.
vec3 cloudSource(vec3 point, CloudLight light, float phase) {
    // Beer and Lambert's law for direct light. Light that has scattered many times goes deeper and
    // has lost its direction: Wrenninge et al. 2013, "Oz: The Great and Volumetric".
    float opticalDepth = opticalDepthToLight(point, light.direction);
    // Lit from behind or from low down, only a cloud's rim would be near the light. Scattering
    // carries light from the rim inwards, so there the depths are evened out.
    float isRimLit = max(ramp(0.09, 0.25, phase), ramp(0.5, 0.2, light.direction.y));
    opticalDepth = mix(opticalDepth, 1.4 + 0.5 * opticalDepth, isRimLit);
    // The forward lobe is capped, or every thin edge near the light would be drawn in white.
    float direct = phase / (1.0 + 2.5 * phase) * exp(-opticalDepth);
    float diffused =
        3.0 * ISOTROPIC_PHASE / (1.0 + 0.3 * opticalDepth + 0.025 * square(opticalDepth));
    float skyExposure = mix(0.85, 1.4, ramp(CLOUD_BASE, CLOUD_TOP, point.y)) *
                        mix(0.5 - 0.22 * rainStrength, 1.0, 1.0 / (1.0 + 0.2 * opticalDepth));
    return light.illuminance * (direct + diffused) + light.ambient * skyExposure;
}

// Returns premultiplied radiance, and transmittance. `offset`, from 0 to 1, shifts the samples.
vec4 cumulus(vec3 direction, int steps, float offset) {
    const float LONGEST_MARCH = 1500.0;
    const float OPAQUE = 0.02;
    vec4 cloud = vec4(0.0, 0.0, 0.0, 1.0);

    float rise = abs(direction.y) < 1e-4 ? 1e-4 : direction.y;
    vec2 crossings = (vec2(CLOUD_BASE, CLOUD_TOP) - cameraPosition.y) / rise;
    float enter = max(min(crossings.x, crossings.y), 0.0);
    float leave = min(max(crossings.x, crossings.y), enter + LONGEST_MARCH);
    if (leave <= enter || enter > 4.0 * CLOUD_VISIBILITY) return cloud;

    CloudLight light = cloudLight(3.0);
    float phase = phaseCloud(dot(direction, light.direction));
    float stepLength = (leave - enter) / float(steps);
    vec3 start = cameraPosition + cloudDrift() + direction * (enter + stepLength * offset);
    for (int i = 0; i < steps && cloud.a > OPAQUE; ++i) {
        vec3 point = start + direction * stepLength * float(i);
        float density = cloudDensity(point);
        if (density <= 0.0) continue;

        // The exact integral over a step of even density gives both colour and opacity.
        float absorbed = cloud.a * (1.0 - exp(-CLOUD_EXTINCTION * density * stepLength));
        cloud += vec4(cloudSource(point, light, phase), -1.0) * absorbed;
    }
    cloud.a = ramp(OPAQUE, 1.0, cloud.a);
    // The air in front lends a far cloud its own colour, but the cloud still hides the moon.
    return vec4(
        mix(skyGlow(direction) * (1.0 - cloud.a), cloud.rgb, exp(-enter / CLOUD_VISIBILITY)),
        cloud.a);
}

// One thin sheet of ice, combed into streaks. Returns the same as cumulus().
vec4 cirrus(vec3 direction) {
    const float ALTITUDE = 2600.0;
    float rayLength = (ALTITUDE - cameraPosition.y) / max(direction.y, 0.01);
    if (rayLength <= 0.0) return vec4(0.0, 0.0, 0.0, 1.0);

    vec2 point = (cameraPosition + 2.0 * cloudDrift() + direction * rayLength).xz / 2600.0;
    float patches = valueNoise(point * 0.7 + 53.0);
    vec2 combed = mat2(0.9, 2.6, -0.6, 3.9) * point + 1.6 * valueNoise(point * 1.1);
    float streaks =
        0.5 * valueNoise(combed) + 0.3 * valueNoise(combed * 2.7) + 0.2 * valueNoise(combed * 7.1);
    float opacity = 0.2 * square(ramp(0.18, 0.8, patches * streaks * 1.3)) * (1.0 - rainStrength) *
                    smoothstep(0.02, 0.3, direction.y);

    CloudLight light = cloudLight(12.0);
    float phase = phaseCloud(dot(direction, light.direction)) + 1.5 * ISOTROPIC_PHASE;
    return vec4((light.illuminance * phase + light.ambient) * opacity, 1.0 - opacity);
}

// Puts a layer of cloud in front of a sky, both as radiance and transmittance.
vec4 behindCloud(vec4 sky, vec4 cloud) {
    return vec4(cloud.rgb, 0.0) + sky * cloud.a;
}

#endif
