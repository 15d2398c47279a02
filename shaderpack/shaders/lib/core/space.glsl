// Conversions between spaces.
//   screen  texture coordinates and depth, each from 0 to 1
//   view    blocks, with the eye looking down -z
//   scene   blocks, with the world's axes and the camera at the origin
//   world   scene + cameraPosition

const float SEA_LEVEL = 63.0;

vec2 screenSize() {
    return vec2(viewWidth, viewHeight);
}

vec2 pixelCentre(vec2 uv) {
    return (floor(uv * screenSize()) + 0.5) * pixelSize;
}

// The pixel that a texel of a half-size buffer stands for. Its four take turns, if anything
// averages them.
vec2 halfSizePoint(vec2 uv) {
#if defined TAA
    return pixelCentre(uv + 0.5 * squareCorner(frameCounter & 3) * pixelSize);
#else
    return pixelCentre(uv - 0.5 * pixelSize);
#endif
}

bool isOnScreen(vec2 uv) {
    return uv == saturate(uv);
}

bool isCameraStill() {
    return cameraPosition == previousCameraPosition && gbufferModelView == gbufferPreviousModelView;
}

// How far this frame's geometry is shifted, in texture coordinates.
vec2 screenJitter() {
#if defined STILL_SUPERSAMPLING
    if (isCameraStill()) {
        return 0.25 * squareCorner(frameCounter & 3) * pixelSize;
    }
#endif
#if defined TAA
    return temporalJitter;
#else
    return vec2(0.0);
#endif
}

vec3 project(mat4 projection, vec3 position) {
    vec4 clip = projection * vec4(position, 1.0);
    return clip.xyz / clip.w;
}

vec3 transform(mat4 affine, vec3 position) {
    return mat3(affine) * position + affine[3].xyz;
}

vec3 viewToScreen(vec3 view) {
    return project(gbufferProjection, view) * 0.5 + 0.5 + vec3(screenJitter(), 0.0);
}

vec3 viewToScene(vec3 view) {
    return transform(gbufferModelViewInverse, view);
}

vec3 sceneToView(vec3 scene) {
    return transform(gbufferModelView, scene);
}

// View bobbing moves the eye a little away from the camera's position.
vec3 sceneEye() {
    return gbufferModelViewInverse[3].xyz;
}

// The point one block in front of the eye that is seen at `uv`, were there no jitter.
vec3 viewRay(vec2 uv) {
    vec2 halfSize = vec2(gbufferProjectionInverse[0][0], gbufferProjectionInverse[1][1]);
    return vec3((uv * 2.0 - 1.0) * halfSize + gbufferProjectionInverse[3].xy, -1.0);
}

// The same in scene space, from the eye, for what this frame drew at `uv`.
vec3 sceneRay(vec2 uv) {
    return mat3(gbufferModelViewInverse) * viewRay(uv - screenJitter());
}

vec3 sceneDirection(vec2 uv) {
    return normalize(mat3(gbufferModelViewInverse) * viewRay(uv));
}

// The distance along the view axis that a depth buffer's value stands for.
float linearDepth(mat4 projectionInverse, float depth) {
    return 1.0 / (projectionInverse[2][3] * (depth * 2.0 - 1.0) + projectionInverse[3][3]);
}

// The angle that one pixel spans at the middle of the screen.
float pixelAngle() {
    return 2.0 * gbufferProjectionInverse[1][1] * pixelSize.y;
}

// The clip-space x, y and w that a point (w = 1) or a direction (w = 0) of the scene had one frame
// ago.
vec3 previousClip(vec4 scene) {
    scene.xyz += (cameraPosition - previousCameraPosition) * scene.w;
    return (gbufferPreviousProjection * (gbufferPreviousModelView * scene)).xyw;
}

// Off screen for what is behind the eye.
vec2 clipToUv(vec3 clip) {
    return clip.z > 0.0 ? clip.xy / clip.z * 0.5 + 0.5 : vec2(-1.0);
}

vec2 previousUv(vec4 scene) {
    return clipToUv(previousClip(scene));
}

// The least weight that this frame needs in an average over frames, for what is `seconds` old to
// be forgotten however slowly frames come.
float weightToForget(float seconds) {
    return 1.0 - exp(-frameTime / seconds);
}

// Whether the texels of `row` may keep last frame's value, when bands of rows take `turns` turns.
bool isResting(float row, int turns) {
    const int BAND_HEIGHT = 8;
    return (int(row) / BAND_HEIGHT + frameCounter) % turns != 0;
}

// How far terrain is drawn, in blocks.
float renderDistance() {
#if defined DISTANT_HORIZONS
    return max(float(dhRenderDistance), far);
#elif defined VOXY
    return max(16.0 * float(vxRenderDistance), far);
#else
    return far;
#endif
}
