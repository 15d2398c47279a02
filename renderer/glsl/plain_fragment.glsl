#version 330 compatibility

uniform sampler2D gtexture;
uniform sampler2D lightmap;
uniform int fogMode;
uniform float fogStart;
uniform float fogEnd;
uniform vec3 fogColor;

in vec4 tint;
in vec2 uv;
in vec2 lightUv;
in float fogDistance;

void main() {
    vec4 color = tint * texture(gtexture, uv) * texture(lightmap, lightUv);
    if (fogMode != 0) color.rgb = mix(color.rgb, fogColor, smoothstep(fogStart, fogEnd, fogDistance));
    /* DRAWBUFFERS:0 */
    gl_FragData[0] = color;
}
