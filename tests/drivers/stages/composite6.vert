#version 410 core
in vec3 Position;
in vec2 UV0;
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
vec4 game_FrontColor;
out float game_FogFragCoord;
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
float percent(int value) {
	return float(value) * 0.01;
}
vec2 unitCircle(float angle) {
	return vec2(cos(angle), sin(angle));
}
float luminance(vec3 color) {
	return dot(color, vec3(0.2126, 0.7152, 0.0722));
}
vec3 linearToSrgb(vec3 color) {
	return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}
const float SEA_LEVEL = 63.0;
vec2 screenSize() {
	return vec2(viewWidth, viewHeight);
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
vec3 sceneEye() {
	return gbufferModelViewInverse[3].xyz;
}
vec3 viewRay(vec2 uv) {
	vec2 halfSize = vec2(gbufferProjectionInverse[0][0], gbufferProjectionInverse[1][1]);
	return vec3((uv * 2.0 - 1.0) * halfSize + gbufferProjectionInverse[3].xy, -1.0);
}
vec3 previousClip(vec4 scene) {
	scene.xyz += (cameraPosition - previousCameraPosition) * scene.w;
	return (gbufferPreviousProjection * (gbufferPreviousModelView * scene)).xyw;
}
vec2 clipToUv(vec3 clip) {
	return clip.z > 0.0 ? clip.xy / clip.z * 0.5 + 0.5 : vec2(-1.0);
}
out vec2 uv;
void coverTarget() {
	uv = vec4(UV0, 0.0, 1.0).xy;
	gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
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
float sceneExposure() {
	float exposure = exposureFor(estimatedLogLuminance());
	if (meteredExposure() > 0.0) exposure = meteredExposure();
	return exposure * exp2(0.0) * (1.0 - 0.9 * clamp(darknessLightFactor, 0.0, 1.0));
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
vec3 octahedronPoint(vec2 encoded) {
	vec2 p = encoded * 2.0 - 1.0;
	float y = 1.0 - abs(p.x) - abs(p.y);
	p += min(y, 0.0) * (step(0.0, p) * 2.0 - 1.0);
	return vec3(p.x, y, p.y);
}
const vec3 COLOR_STEPS = vec3(31.0, 63.0, 31.0);
const vec3 COLOR_PLACES = vec3(2048.0, 32.0, 1.0);
float packColor(vec3 color) {
	return dot(round(clamp(color, 0.0, 1.0) * COLOR_STEPS), COLOR_PLACES) / 65535.0;
}
vec3 unpackColor(float channel) {
	return mod(floor(round(channel * 65535.0) / COLOR_PLACES), COLOR_STEPS + 1.0) / COLOR_STEPS;
}
const float SUBMERSION_DEPTH = 0.5;
const float FAR_ABOVE_WATER = -100.0;
struct Eye {
	float depth;
	float restLevel;
	float nearness;
	vec3 tint;
};
Eye storedEye() {
	vec4 stored = texelFetch(colortex15, ivec2(0), 0);
	return Eye(stored.x, stored.y, stored.z, unpackColor(stored.w));
}
float submersion(Eye eye) {
	return smoothstep(0.0, SUBMERSION_DEPTH, eye.depth);
}
flat out float exposure;
flat out float bloomShare;
flat out vec3 previousEye;
out vec3 previousRay;
const float BLOOM_IN_AIR = 0.055;
const float BLOOM_IN_WATER = 0.14;
void main() {
	game_FogFragCoord = 0.0;
	coverTarget();
	exposure = sceneExposure();
	bloomShare = mix(BLOOM_IN_AIR, BLOOM_IN_WATER, submersion(storedEye())) * percent(100);
	previousEye = previousClip(vec4(sceneEye(), 1.0));
	previousRay = previousClip(vec4(mat3(gbufferModelViewInverse) * viewRay(uv), 0.0));
}
