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
vec2 unitCircle(float angle) {
	return vec2(cos(angle), sin(angle));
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
struct Neighbourhood {
	vec4 centre, north, south, east, west;
};
vec4 picturePixel(ivec2 offset);
Neighbourhood neighbourhood() {
	return Neighbourhood(picturePixel(ivec2(0)), picturePixel(ivec2(0, 1)), picturePixel(ivec2(0, -1)), picturePixel(ivec2(1, 0)), picturePixel(ivec2(-1, 0)));
}
vec2 lumaRange(Neighbourhood n) {
	return vec2(min(n.centre.a, min(min(n.north.a, n.south.a), min(n.east.a, n.west.a))), max(n.centre.a, max(max(n.north.a, n.south.a), max(n.east.a, n.west.a))));
}
vec3 antialiased(Neighbourhood n, float strength) {
	const float MIN_CONTRAST = 0.04;
	const float MIN_RELATIVE_CONTRAST = 0.125;
	vec2 range = lumaRange(n);
	float contrast = range.y - range.x;
	if (contrast < max(MIN_CONTRAST, MIN_RELATIVE_CONTRAST * range.y) / strength) {
		return n.centre.rgb;
	}
	vec4 corners = vec4(picturePixel(ivec2(-1, 1)).a, picturePixel(ivec2(1, 1)).a, picturePixel(ivec2(-1, -1)).a, picturePixel(ivec2(1, -1)).a);
	vec3 columns = abs(vec3(corners.x, n.north.a, corners.y) + vec3(corners.z, n.south.a, corners.w) - 2.0 * vec3(n.west.a, n.centre.a, n.east.a));
	vec3 rows = abs(vec3(corners.x, n.west.a, corners.z) + vec3(corners.y, n.east.a, corners.w) - 2.0 * vec3(n.north.a, n.centre.a, n.south.a));
	bool isHorizontal = dot(columns - rows, vec3(1.0, 2.0, 1.0)) >= 0.0;
	vec4 first = isHorizontal ? n.north : n.east;
	vec4 second = isHorizontal ? n.south : n.west;
	vec4 across = abs(first.a - n.centre.a) >= abs(second.a - n.centre.a) ? first : second;
	float mean = (2.0 * (n.north.a + n.south.a + n.east.a + n.west.a) + sumOf(corners)) / 12.0;
	float blend = 0.6 * strength * square(smoothstep(0.0, 1.0, abs(mean - n.centre.a) / contrast));
	return mix(n.centre.rgb, across.rgb, blend);
}
vec3 sharpened(vec3 color, Neighbourhood n, float strength) {
	vec2 range = lumaRange(n);
	float headroom = sqrt(clamp(min(range.x, 1.0 - range.y) / max(range.y, 1e-4), 0.0, 1.0));
	float weight = -0.2 * strength * headroom;
	return clamp((color + weight * (n.north + n.south + n.east + n.west).rgb) / (1.0 + 4.0 * weight), 0.0, 1.0);
}
vec3 edgeFiltered(float antialiasing, float sharpening) {
	Neighbourhood pixels = neighbourhood();
	vec3 color = antialiasing > 0.0 ? antialiased(pixels, antialiasing) : pixels.centre.rgb;
	return sharpening > 0.0 ? sharpened(color, pixels, sharpening) : color;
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
in vec2 uv;
layout(location = 0) out vec4 screenOut;
const float FXAA_STRENGTH = 0.3;
vec4 picturePixel(ivec2 offset) {
	return textureLod(colortex1, uv + vec2(offset) * pixelSize, 0.0);
}
void main() {
	float submerged = submersion(storedEye());
	float antialiasing = mix(FXAA_STRENGTH, 1.0, submerged);
	screenOut = vec4(edgeFiltered(antialiasing, percent(60) * (1.0 - submerged)), 1.0);
}
