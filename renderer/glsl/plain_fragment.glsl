#version 330 compatibility

uniform sampler2D gtexture;
uniform sampler2D lightmap;
uniform int fogMode;
uniform float fogStart;
uniform float fogEnd;
uniform vec3 fogColor;
uniform float far;
uniform int renderStage;

in vec4 tint;
in vec2 uv;
in vec2 lightUv;
in float fogDistance;

void main() {
    vec4 color = tint * texture(gtexture, uv) * texture(lightmap, lightUv);
    float fog = smoothstep(fogStart, fogEnd, fogDistance);
    if (renderStage >= MC_RENDER_STAGE_TERRAIN_SOLID && renderStage != MC_RENDER_STAGE_CLOUDS) {
        fog = max(fog, smoothstep(far - clamp(far / 10.0, 4.0, 64.0), far, fogDistance));
    }
    if (fogMode != 0) color.rgb = mix(color.rgb, fogColor, fog);
    /* DRAWBUFFERS:0 */
    gl_FragData[0] = color;
}
