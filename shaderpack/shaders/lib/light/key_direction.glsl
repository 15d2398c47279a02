// The one direction that casts shadows.

#if !defined LIGHT_KEY_DIRECTION_GLSL
#define LIGHT_KEY_DIRECTION_GLSL

#include "/lib/sky/celestial.glsl"
#include "/lib/sky/studio.glsl"

// Towards the sun or moon where there is one. Elsewhere the sky is symmetric about this direction,
// which makes it the dominant direction of the sky's light.
vec3 keyDirection() {
#if defined STUDIO
    return studioKeyDirection();
#else
    return casterDirection;
#endif
}

// The tangent of the light's angular radius: a penumbra's half-width per block from its caster.
float keySpread() {
#if defined STUDIO
    return 0.15 * percent(STUDIO_SHADOW_SOFTNESS);
#else
    return tan(SUN_ANGULAR_RADIUS);
#endif
}

// Falls to 0 as the shadow map passes between the sun and the moon, so that nothing jumps.
float keyPresence() {
    return smoothstep(0.0, 0.04, keyDirection().y);
}

#endif
