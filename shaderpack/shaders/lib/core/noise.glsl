// Noise, from arithmetic or from the loader's texture of random texels.

#if !defined CORE_NOISE_GLSL
#define CORE_NOISE_GLSL

// From 0 to 1, and very different in neighbouring pixels.
// Jimenez 2014, "Next Generation Post Processing in Call of Duty: Advanced Warfare".
float gradientNoise(vec2 pixel) {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

// The same, but new every frame, for results that are averaged over time.
float temporalNoise(vec2 pixel) {
    return fract(gradientNoise(pixel) + GOLDEN_RATIO * float(frameCounter & 63));
}

// For sampling patterns on screen: they may only move if something averages them.
float pixelNoise(vec2 pixel) {
#if defined TAA
    return temporalNoise(pixel);
#else
    return gradientNoise(pixel);
#endif
}

// Three random values at each lattice point, blended in between.
vec3 latticeNoise(vec2 point) {
    return textureLod(noisetex, (point + 0.5) / float(noiseTextureResolution), 0.0).rgb;
}

// Value noise. Easing the fraction makes the texture unit's linear blend a smooth one.
float valueNoise(vec2 point) {
    return latticeNoise(floor(point) + smoothstep(0.0, 1.0, fract(point))).r;
}

// Value noise from -1 to 1 and its exact gradient, in a cell whose corners are the four gathered
// texels. `within` is the place in the cell.
vec3 noiseWithGradient(vec4 texels, vec2 within) {
    vec4 corners = texels.wzxy * 2.0 - 1.0;
    vec2 eased = smoothstep(0.0, 1.0, within);
    vec2 edges = mix(corners.xz, corners.yw, eased.x);
    vec2 change =
        vec2(mix(corners.y - corners.x, corners.w - corners.z, eased.y), edges.y - edges.x);
    return vec3(mix(edges.x, edges.y, eased.y), change * 6.0 * within * (1.0 - within));
}

float valueNoise(vec3 point) {
    // Each horizontal slice is another part of the texture.
    const vec2 SLICE_OFFSET = vec2(41.0, 97.0);
    vec3 cell = floor(point);
    vec3 eased = smoothstep(0.0, 1.0, point - cell);
    vec2 slice = cell.xz + eased.xz + cell.y * SLICE_OFFSET;
    return mix(latticeNoise(slice).g, latticeNoise(slice + SLICE_OFFSET).g, eased.y);
}

#endif
