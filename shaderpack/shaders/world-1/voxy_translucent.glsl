#define NETHER
#define TRANSLUCENT
#include "/program/voxy.glsl"
