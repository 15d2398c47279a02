#define END
#include "/program/voxy.glsl"
