#version 410 core
uniform vec4 game_FogColor;
uniform float game_FogDensity;
uniform float game_FogStart;
uniform float game_FogEnd;
struct game_FogParameters {
	vec4 color;
	float density;
	float start;
	float end;
	float scale;
};
game_FogParameters game_Fog = game_FogParameters(game_FogColor, game_FogDensity, game_FogStart, game_FogEnd, 1.0 / (game_FogEnd - game_FogStart));
in float game_FogFragCoord;
const int shadowMapResolution = 2048;
const float shadowDistance = 128.0;
const float sunPathRotation = -30.0;
uniform sampler2D colortex0;
uniform sampler2D colortex1;
uniform sampler2D colortex2;
uniform sampler2D colortex3;
uniform sampler2D colortex4;
uniform sampler2D colortex5;
uniform sampler2D colortex6;
uniform sampler2D colortex7;
uniform sampler2D colortex8;
uniform sampler2D colortex9;
uniform sampler2D colortex10;
uniform sampler2D colortex11;
uniform sampler2D colortex12;
uniform sampler2D colortex13;
uniform sampler2D colortex14;
uniform sampler2D colortex15;
uniform sampler2D depthtex0;
uniform sampler2D depthtex1;
uniform sampler2D shadowtex0;
uniform sampler2D shadowtex1;
uniform sampler2D shadowcolor0;
uniform sampler2D noisetex;
const vec4 colortex0ClearColor = vec4(0.0, 0.0, 0.0, 0.0);
const vec4 colortex1ClearColor = vec4(0.0, 0.0, 0.0, 0.0);
const vec4 shadowcolor0ClearColor = vec4(0.0, 0.0, 0.0, 0.0);
const bool colortex5Clear = false;
const bool colortex7Clear = false;
const bool colortex11Clear = false;
const bool colortex12Clear = false;
const bool colortex14Clear = false;
const bool colortex15Clear = false;
const float SKY_TABLE_SIZE = 80.0;
const int noiseTextureResolution = 256;
const float shadowDistanceRenderMul = 1.0;
const float wetnessHalflife = 150.0;
const float drynessHalflife = 300.0;
uniform mat4 gbufferModelView;
uniform mat4 gbufferModelViewInverse;
uniform mat4 gbufferProjection;
uniform mat4 gbufferProjectionInverse;
uniform mat4 gbufferPreviousModelView;
uniform mat4 gbufferPreviousProjection;
uniform mat4 shadowModelView;
uniform mat4 shadowModelViewInverse;
uniform mat4 shadowProjection;
uniform vec3 cameraPosition;
uniform vec3 previousCameraPosition;
uniform float viewWidth;
uniform float viewHeight;
uniform float near;
uniform float far;
uniform int frameCounter;
uniform float frameTime;
uniform float frameTimeCounter;
uniform int moonPhase;
uniform float rainStrength;
uniform vec3 fogColor;
uniform int isEyeInWater;
uniform ivec2 eyeBrightness;
uniform ivec2 eyeBrightnessSmooth;
uniform float blindness;
uniform float darknessFactor;
uniform float darknessLightFactor;
uniform float nightVision;
uniform int heldBlockLightValue;
uniform int heldBlockLightValue2;
uniform vec3 sunDirection;
uniform vec3 casterDirection;
uniform vec2 pixelSize;
uniform vec2 temporalJitter;
uniform float groundWetness;
const int IN_WATER = 1;
const int IN_LAVA = 2;
const int IN_POWDER_SNOW = 3;
const float PI = 3.14159265;
const float TAU = 2.0 * PI;
const float GOLDEN_RATIO = 1.61803399;
const vec3 UP = vec3(0.0, 1.0, 0.0);
const float MAX_RADIANCE = 1000.0;
float square(float x) {
	return x * x;
}
float sumOf(vec4 v) {
	return dot(v, vec4(1.0));
}
float percent(int value) {
	return float(value) * 0.01;
}
float ramp(float from, float to, float x) {
	return clamp((x - from) / (to - from), 0.0, 1.0);
}
vec2 unitCircle(float angle) {
	return vec2(cos(angle), sin(angle));
}
vec2 squareCorner(int index) {
	return vec2(index & 1, (index >> 1) & 1) * 2.0 - 1.0;
}
float luminance(vec3 color) {
	return dot(color, vec3(0.2126, 0.7152, 0.0722));
}
vec3 linearToSrgb(vec3 color) {
	return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}
vec4 finiteOrZero(vec4 value) {
	return any(isnan(value)) || any(isinf(value)) ? vec4(0.0) : value;
}
const float SEA_LEVEL = 63.0;
vec2 screenSize() {
	return vec2(viewWidth, viewHeight);
}
bool isOnScreen(vec2 uv) {
	return uv == clamp(uv, 0.0, 1.0);
}
vec2 screenJitter() {
	return temporalJitter;
}
vec3 project(mat4 projection, vec3 position) {
	vec4 clip = projection * vec4(position, 1.0);
	return clip.xyz / clip.w;
}
vec3 transform(mat4 affine, vec3 position) {
	return mat3(affine) * position + affine[3].xyz;
}
vec3 viewRay(vec2 uv) {
	vec2 halfSize = vec2(gbufferProjectionInverse[0][0], gbufferProjectionInverse[1][1]);
	return vec3((uv * 2.0 - 1.0) * halfSize + gbufferProjectionInverse[3].xy, -1.0);
}
float linearDepth(mat4 projectionInverse, float depth) {
	return 1.0 / (projectionInverse[2][3] * (depth * 2.0 - 1.0) + projectionInverse[3][3]);
}
vec3 previousClip(vec4 scene) {
	scene.xyz += (cameraPosition - previousCameraPosition) * scene.w;
	return (gbufferPreviousProjection * (gbufferPreviousModelView * scene)).xyw;
}
vec2 clipToUv(vec3 clip) {
	return clip.z > 0.0 ? clip.xy / clip.z * 0.5 + 0.5 : vec2(-1.0);
}
float weightToForget(float seconds) {
	return 1.0 - exp(-frameTime / seconds);
}
const float SKY_DEPTH = 60000.0;
bool isHand(float depth) {
	return depth < 0.5 + 0.5 * 0.125;
}
float viewDepth(float depth, vec2 uv) {
	if (depth < 1.0) {
		float unsqueezed = isHand(depth) ? (depth - 0.5) / 0.125 + 0.5 : depth;
		return linearDepth(gbufferProjectionInverse, unsqueezed);
	}
	return SKY_DEPTH;
}
float gradientNoise(vec2 pixel) {
	return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}
float temporalNoise(vec2 pixel) {
	return fract(gradientNoise(pixel) + GOLDEN_RATIO * float(frameCounter & 63));
}
vec3 latticeNoise(vec2 point) {
	return textureLod(noisetex, (point + 0.5) / float(noiseTextureResolution), 0.0).rgb;
}
float valueNoise(vec2 point) {
	return latticeNoise(floor(point) + smoothstep(0.0, 1.0, fract(point))).r;
}
float valueNoise(vec3 point) {
	const vec2 SLICE_OFFSET = vec2(41.0, 97.0);
	vec3 cell = floor(point);
	vec3 eased = smoothstep(0.0, 1.0, point - cell);
	vec2 slice = cell.xz + eased.xz + cell.y * SLICE_OFFSET;
	return mix(latticeNoise(slice).g, latticeNoise(slice + SLICE_OFFSET).g, eased.y);
}
vec3 compress(vec3 exposed) {
	return exposed / (1.0 + exposed);
}
vec3 decompress(vec3 compressed) {
	return compressed / max(1.0 - compressed, 1.0 / MAX_RADIANCE);
}
vec4 sharpHistory(vec2 uv) {
	vec2 centre = floor(uv * screenSize() - 0.5) + 0.5;
	vec2 t = uv * screenSize() - centre;
	vec2 before = t * (-0.5 + t * (1.0 - 0.5 * t));
	vec2 after = t * t * (0.5 * t - 0.5);
	vec2 inner = 1.0 - before - after;
	vec2 middle = (centre + t * (0.5 + t * (2.0 - 1.5 * t)) / inner) * pixelSize;
	vec2 low = (centre - 1.0) * pixelSize;
	vec2 high = (centre + 2.0) * pixelSize;
	vec4 weights = vec4(before.x, after.x, before.y, after.y) * inner.yyxx;
	vec4 sum = textureLod(colortex12, middle, 0.0) * inner.x * inner.y + textureLod(colortex12, vec2(low.x, middle.y), 0.0) * weights.x + textureLod(colortex12, vec2(high.x, middle.y), 0.0) * weights.y + textureLod(colortex12, vec2(middle.x, low.y), 0.0) * weights.z + textureLod(colortex12, vec2(middle.x, high.y), 0.0) * weights.w;
	return max(sum / (inner.x * inner.y + sumOf(weights)), 0.0);
}
vec4 accumulate(vec2 uv, vec2 previous, float exposure) {
	const float FRAMES_WHEN_STILL = 12.0;
	const float FRAMES_WHEN_MOVING = 6.0;
	ivec2 pixel = ivec2(uv * screenSize());
	vec3 radiance = texelFetch(colortex0, pixel, 0).rgb;
	vec3 current = compress(radiance * exposure);
	if (!isOnScreen(previous)) return vec4(current, 1.0);
	float speed = length((previous - uv) * screenSize());
	vec3 darkest = radiance;
	vec3 brightest = radiance;
	for (int i = 0; i < 4; ++i) {
		vec3 neighbour = textureLod(colortex0, uv + squareCorner(i) * pixelSize, 0.0).rgb;
		darkest = min(darkest, neighbour);
		brightest = max(brightest, neighbour);
	}
	vec3 slack = (brightest - darkest) * 0.25 * ramp(0.5, 0.0, speed);
	darkest = compress(max(darkest - slack, 0.0) * exposure);
	brightest = compress((brightest + slack) * exposure);
	vec4 history = speed < 0.02 ? texelFetch(colortex12, pixel, 0) : sharpHistory(previous);
	float frames = min(history.a + 1.0, mix(FRAMES_WHEN_STILL, FRAMES_WHEN_MOVING, clamp(speed, 0.0, 1.0)));
	frames = min(frames, 1.0 / max(weightToForget(0.5), 1e-3));
	return vec4(mix(clamp(history.rgb, darkest, brightest), current, 1.0 / frames), frames);
}
float exposureFor(float meanLogLuminance) {
	const float DAYLIGHT_LUMINANCE = 0.2;
	const float ADAPTATION = 0.52;
	return clamp(exp2(ADAPTATION * (log2(DAYLIGHT_LUMINANCE) - meanLogLuminance)), 0.6, 8.0);
}
float estimatedLogLuminance() {
	float daylight = smoothstep(-0.15, 0.25, sunDirection.y) * square(float(eyeBrightnessSmooth.y) / 240.0);
	return log2(mix(0.012, 0.2 - 0.1 * rainStrength, daylight));
}
float meteredExposure() {
	return texelFetch(colortex14, ivec2(0), 0).a;
}
vec3 darkAdapted(vec3 radiance) {
	const vec3 ROD_RESPONSE = vec3(0.1, 0.6, 0.5);
	const vec3 ROD_TINT = vec3(0.9, 1.15, 1.6);
	const float HALF_ROD_LUMINANCE = 0.003;
	float rods = 0.7 * HALF_ROD_LUMINANCE / (HALF_ROD_LUMINANCE + luminance(radiance));
	return mix(radiance, ROD_TINT * dot(radiance, ROD_RESPONSE), rods);
}
vec3 filmicCurve(vec3 x) {
	const float CONTRAST = 1.18;
	const float TOE_END = 0.16;
	const float TOE_POWER = 1.2;
	const float SHOULDER_START = 0.36;
	const float SHOULDER_HEIGHT = TOE_END + CONTRAST * (SHOULDER_START - TOE_END);
	vec3 toe = TOE_END * pow(x / TOE_END, vec3(TOE_POWER));
	vec3 middle = TOE_END + CONTRAST * (x - TOE_END);
	vec3 shoulder = 1.0 - (1.0 - SHOULDER_HEIGHT) * exp(-CONTRAST * (x - SHOULDER_START) / (1.0 - SHOULDER_HEIGHT));
	return mix(mix(toe, middle, smoothstep(0.0, TOE_END, x)), shoulder, step(SHOULDER_START, x));
}
vec3 toneMap(vec3 exposed) {
	const float VIVIDNESS = 1.08;
	float grey = luminance(exposed);
	float bleach = 0.3 * grey / (grey + 8.0);
	vec3 color = max(mix(vec3(grey), exposed, VIVIDNESS * percent(100) * (1.0 - bleach)), 1e-8);
	return linearToSrgb(clamp(filmicCurve(color), 0.0, 1.0));
}
in vec2 uv;
flat in float exposure;
flat in float bloomShare;
flat in vec3 previousEye;
in vec3 previousRay;
layout(location = 0) out vec4 pictureOut;
layout(location = 1) out vec4 historyOut;
vec2 historyUv() {
	float depth = textureLod(depthtex0, uv, 0.0).r;
	if (isHand(depth)) return uv;
	return clipToUv(previousEye + previousRay * viewDepth(depth, uv));
}
void main() {
	historyOut = finiteOrZero(accumulate(uv, historyUv(), exposure));
	vec3 exposed = decompress(historyOut.rgb);
	exposed = mix(exposed, textureLod(colortex14, uv, 0.0).rgb * exposure, bloomShare);
	vec3 color = toneMap(darkAdapted(exposed / exposure) * exposure) + (gradientNoise(gl_FragCoord.xy) - 0.5) / 255.0;
	pictureOut = vec4(color, luminance(color));
}
