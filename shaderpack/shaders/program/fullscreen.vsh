// The vertex stage of every pass that covers its whole target.

out vec2 uv;

void main() {
    uv = gl_MultiTexCoord0.xy;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
