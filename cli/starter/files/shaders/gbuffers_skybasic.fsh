#version 330 compatibility
// The sky and the stars.

uniform int renderStage;
uniform vec3 fogColor;
uniform vec3 skyColor;
uniform vec3 upPosition;

in vec4 tint;
in vec3 view_position;

/* RENDERTARGETS: 0 */
layout(location = 0) out vec4 color;

void main() {
    // The horizon has the fog's colour, so that far land melts into it.
    float height = dot(normalize(view_position), normalize(upPosition));
    vec3 sky = mix(fogColor, skyColor, smoothstep(0.0, 0.4, height));
    color = renderStage == MC_RENDER_STAGE_STARS ? tint : vec4(sky, 1.0);
}
