#define LEVEL 2 // [1 2 3]
//#define GLOW
//#define HAZE

uniform int worldTime;

out vec4 color;

void main() {
    color = vec4(float(LEVEL) / 4.0, float(MC_VERSION == 12101), float(worldTime) / 24000.0, 1.0);
#ifdef GLOW
    color.r *= glow;
#endif
#if defined HAZE && defined NETHER
    color.r *= haze;
#endif
#ifdef HAZE
#if LEVEL == 1
    color.r *= thin;
#endif
#endif
#ifdef MC_GL_VENDOR_ATI
    color.r *= vendor;
#endif
}
