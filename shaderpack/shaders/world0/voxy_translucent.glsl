#define OVERWORLD
#define TRANSLUCENT
#include "/program/voxy.glsl"
