uniform vec3 fogColor;
uniform float fogStart;
uniform float fogEnd;

// The game's own fog, which hides the edge of the world and closes in under water.
vec3 with_fog(vec3 color, vec3 view_position) {
    float depth = (length(view_position) - fogStart) / max(fogEnd - fogStart, 0.001);
    return mix(color, fogColor, clamp(depth, 0.0, 1.0));
}
