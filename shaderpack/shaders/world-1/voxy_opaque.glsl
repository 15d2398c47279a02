#define NETHER
#include "/program/voxy.glsl"
