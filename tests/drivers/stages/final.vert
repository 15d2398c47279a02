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
out vec2 uv;
void coverTarget() {
	uv = vec4(UV0, 0.0, 1.0).xy;
	gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
void main() {
	game_FogFragCoord = 0.0;
	coverTarget();
}
