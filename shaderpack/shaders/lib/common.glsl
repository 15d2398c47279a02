// The first include of every program. The other files under lib/ take what it declares for granted.

#include "/settings.glsl"
#include "/lib/core/buffers.glsl"
#include "/lib/core/uniforms.glsl"
#include "/lib/core/math.glsl"
#include "/lib/core/space.glsl"
