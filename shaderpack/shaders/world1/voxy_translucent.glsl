#define END
#define TRANSLUCENT
#include "/program/voxy.glsl"
