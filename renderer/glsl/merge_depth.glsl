// Redraws a depth buffer as another projection sees it. The renderer defines the stage.

#if defined VERTEX
in vec3 Position;

void main() {
    gl_Position = vec4(Position.xy * 2.0 - 1.0, 0.0, 1.0);
}
#else
layout(binding = 0) uniform sampler2D depths;
layout(location = 0) uniform mat4 reprojection;

void main() {
    float depth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    if (depth == 1.0) discard;
    // The two share their field of view, so depth alone decides.
    vec4 clip = reprojection * vec4(0.0, 0.0, depth * 2.0 - 1.0, 1.0);
    gl_FragDepth = min(clip.z / clip.w * 0.5 + 0.5, 1.0 - exp2(-23.0));
}
#endif
