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
float percent(int value) {
	return float(value) * 0.01;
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
in vec2 uv;
layout(location = 0) out vec4 bloomOut;
const bool colortex13MipmapEnabled = true;
vec3 blurredLevel(int level) {
	vec2 spacing = exp2(float(level)) / vec2(textureSize(colortex13, 0));
	vec3 sum = vec3(0.0);
	for (int i = 0; i < 9; ++i) {
		vec2 offset = vec2(i % 3, i / 3) - 1.0;
		float weight = (2.0 - abs(offset.x)) * (2.0 - abs(offset.y)) / 16.0;
		sum += weight * textureLod(colortex13, uv + offset * spacing, float(level)).rgb;
	}
	return sum;
}
float adaptedExposure() {
	const float SECONDS_TO_ADAPT = 0.9;
	float level = log2(float(textureSize(colortex13, 0).y)) - 2.0;
	float mean = 0.0;
	for (int i = 0; i < 4; ++i) {
		mean += 0.25 * textureLod(colortex13, 0.5 + 0.17 * squareCorner(i), level).a;
	}
	float target = exposureFor(mean);
	float previous = meteredExposure();
	return previous > 0.0 ? mix(previous, target, max(weightToForget(SECONDS_TO_ADAPT), 0.01)) : target;
}
void main() {
	const int LEVELS = 5;
	vec3 bloom = vec3(0.0);
	for (int level = 1; level <= LEVELS; ++level) bloom += blurredLevel(level) / float(LEVELS);
	bloomOut = finiteOrZero(vec4(bloom, adaptedExposure()));
}
