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
vec2 unitCircle(float angle) {
	return vec2(cos(angle), sin(angle));
}
vec2 squareCorner(int index) {
	return vec2(index & 1, (index >> 1) & 1) * 2.0 - 1.0;
}
float luminance(vec3 color) {
	return dot(color, vec3(0.2126, 0.7152, 0.0722));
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
in vec2 uv;
layout(location = 0) out vec4 smallOut;
void main() {
	vec3 mean = vec3(0.0);
	for (int i = 0; i < 4; ++i) {
		mean += 0.25 * textureLod(colortex0, uv + squareCorner(i) * pixelSize, 0.0).rgb;
	}
	smallOut = vec4(mean, log2(luminance(mean) + 0.003));
}
