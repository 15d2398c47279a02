uniform vec3 fogColor;
uniform float fogStart;
uniform float fogEnd;
uniform float far; // The render distance, in blocks.

// The game's fog closes in under water. From 1.21.6 it no longer hides the edge of the world, so
// a second fog does that.
vec3 with_fog(vec3 color, vec3 view_position) {
    float range = length(view_position);
    float of_game = (range - fogStart) / max(fogEnd - fogStart, 0.001);
    float at_edge = (range - 0.9 * far) / (0.1 * far);
    return mix(color, fogColor, clamp(max(of_game, at_edge), 0.0, 1.0));
}
