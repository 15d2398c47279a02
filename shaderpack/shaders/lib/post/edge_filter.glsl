// Antialiasing and sharpening from one 3 by 3 neighbourhood of the finished picture, in which
// alpha is luma.

#if !defined POST_EDGE_FILTER_GLSL
#define POST_EDGE_FILTER_GLSL

// The corners would nearly double the fetches, and tell little more about an edge.

struct Neighbourhood {
    vec4 centre, north, south, east, west;
};

// The includer defines this: the pixel at an offset from the one being drawn.
vec4 picturePixel(ivec2 offset);

Neighbourhood neighbourhood() {
    return Neighbourhood(picturePixel(ivec2(0)), picturePixel(ivec2(0, 1)),
                         picturePixel(ivec2(0, -1)), picturePixel(ivec2(1, 0)),
                         picturePixel(ivec2(-1, 0)));
}

// The darkest and the brightest luma of the centre and the four pixels beside it.
vec2 lumaRange(Neighbourhood n) {
    return vec2(min(n.centre.a, min(min(n.north.a, n.south.a), min(n.east.a, n.west.a))),
                max(n.centre.a, max(max(n.north.a, n.south.a), max(n.east.a, n.west.a))));
}

// Blends the centre with its neighbour across an edge, the more the further it stands out. This is
// the part of Lottes 2009, "FXAA", that needs no search along the edge.
vec3 antialiased(Neighbourhood n, float strength) {
    const float MIN_CONTRAST = 0.04;
    const float MIN_RELATIVE_CONTRAST = 0.125;

    vec2 range = lumaRange(n);
    float contrast = range.y - range.x;
    if (contrast * strength < max(MIN_CONTRAST, MIN_RELATIVE_CONTRAST * range.y)) {
        return n.centre.rgb;
    }

    bool isHorizontal = abs(n.north.a + n.south.a - 2.0 * n.centre.a) >=
                        abs(n.east.a + n.west.a - 2.0 * n.centre.a);
    vec4 first = isHorizontal ? n.north : n.east;
    vec4 second = isHorizontal ? n.south : n.west;
    vec4 across = abs(first.a - n.centre.a) >= abs(second.a - n.centre.a) ? first : second;

    float mean = 0.25 * (n.north.a + n.south.a + n.east.a + n.west.a);
    float blend = 0.7 * strength * square(smoothstep(0.0, 1.0, abs(mean - n.centre.a) / contrast));
    return mix(n.centre.rgb, across.rgb, blend);
}

// Pushes `color` away from the neighbours, by less where that would clip.
// Lottes 2019, "FidelityFX Contrast Adaptive Sharpening".
vec3 sharpened(vec3 color, Neighbourhood n, float strength) {
    vec2 range = lumaRange(n);
    float headroom = sqrt(saturate(min(range.x, 1.0 - range.y) / max(range.y, 1e-4)));
    float weight = -0.2 * strength * headroom;
    return saturate((color + weight * (n.north + n.south + n.east + n.west).rgb) /
                    (1.0 + 4.0 * weight));
}

// Both at once. A strength of 0 leaves that step out.
vec3 edgeFiltered(float antialiasing, float sharpening) {
    Neighbourhood pixels = neighbourhood();
    vec3 color = antialiasing > 0.0 ? antialiased(pixels, antialiasing) : pixels.centre.rgb;
    return sharpening > 0.0 ? sharpened(color, pixels, sharpening) : color;
}

#endif
