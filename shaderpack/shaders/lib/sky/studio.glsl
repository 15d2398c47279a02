// An environment for showing off builds: no sun, only a gradient towards one soft key light.

#if !defined SKY_STUDIO_GLSL
#define SKY_STUDIO_GLSL

const float STUDIO_MEAN_RADIANCE = 0.3;
const float STUDIO_KEY_ELEVATION = radians(50.0);

// Neutral, warm and cool, each with a luminance of 1.
const vec3 STUDIO_TINTS[3] = vec3[3](vec3(1.0), vec3(1.15, 0.98, 0.76), vec3(0.86, 1.02, 1.22));

vec3 studioKeyDirection() {
    vec2 heading = unitCircle(radians(float(STUDIO_ROTATION))) * cos(STUDIO_KEY_ELEVATION);
    return vec3(heading.x, sin(STUDIO_KEY_ELEVATION), heading.y);
}

vec3 studioRadiance(vec3 direction) {
    // Averages 1 over the sphere.
    float gradient = 3.0 * square(0.5 + 0.5 * dot(direction, studioKeyDirection()));
    return STUDIO_TINTS[STUDIO_COLOR] * STUDIO_MEAN_RADIANCE * percent(STUDIO_INTENSITY) *
           mix(1.0, gradient, 0.6);
}

#endif
