// Of the game's sky, only the stars are kept. The lighting pass draws the rest.

#include "/lib/common.glsl"
#include "/lib/geometry/vertex.glsl"

uniform int renderStage;

flat out vec3 starColor;

void main() {
    // The game's stars are all alike. Each has four vertices.
    float random = fract(float(gl_VertexID / 4) * GOLDEN_RATIO);
    vec3 hue = mix(vec3(1.0, 0.85, 0.7), vec3(0.75, 0.85, 1.0), fract(random * 17.0));
    starColor = hue * mix(0.04, 1.0, pow5(random));

    bool isStar = renderStage == MC_RENDER_STAGE_STARS;
    gl_Position = isStar ? jitteredClipPosition(vertexViewPosition()) : CULLED_VERTEX;
}
