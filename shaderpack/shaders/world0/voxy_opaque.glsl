#define OVERWORLD
#include "/program/voxy.glsl"
