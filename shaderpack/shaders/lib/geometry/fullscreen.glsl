// The vertices of a pass that covers its whole target.

#if !defined GEOMETRY_FULLSCREEN_GLSL
#define GEOMETRY_FULLSCREEN_GLSL

out vec2 uv;

void coverTarget() {
    uv = gl_MultiTexCoord0.xy;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}

#endif
