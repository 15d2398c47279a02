// McGuire and McGuire 2005, "Steep Parallax Mapping".

#if !defined SURFACE_PARALLAX_GLSL
#define SURFACE_PARALLAX_GLSL

const int PARALLAX_STEPS = 24;

// LabPBR's height of 0 lies a quarter of a block below the face.
const float PARALLAX_RANGE = 0.25;

// Follows the view ray down to the height field in `heights`' alpha, and returns where it lands.
// `tile` is the quad's corner and size in the atlas, inside which the ray wraps around. `view`
// points to the eye, in tangent space. `level` is the mip level to read.
vec2 parallaxUv(sampler2D heights, vec2 uv, float level, vec4 tile, vec3 view, float strength) {
    float depth = PARALLAX_RANGE * percent(PARALLAX_DEPTH) * strength;
    vec2 stride = -view.xy / max(view.z, 0.1) * depth / float(PARALLAX_STEPS);
    vec2 start = (uv - tile.xy) / tile.zw;

    for (int i = 0; i < PARALLAX_STEPS; ++i) {
        float rayHeight = 1.0 - float(i) / float(PARALLAX_STEPS);
        // Half a step of the 8-bit channel, so that 255 counts as the surface whatever the
        // rounding.
        if (textureLod(heights, uv, level).a + 0.5 / 255.0 >= rayHeight) break;
        uv = tile.xy + tile.zw * fract(start + stride * float(i + 1));
    }
    return uv;
}

#endif
