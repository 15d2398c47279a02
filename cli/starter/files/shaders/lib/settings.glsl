// The options. A value with a [list] after it becomes a choice in the game's menu, and a bare
// #define that some #ifdef tests becomes a switch.

#define SHADOWS
#define SHADOW_BRIGHTNESS 0.6 // [0.4 0.5 0.6 0.7 0.8]
#define SATURATION 1.1 // [0.0 0.5 0.8 1.0 1.1 1.2 1.5]

// The loader reads these constants by name.
const int shadowMapResolution = 2048; // [1024 2048 4096]
const float shadowDistance = 96.0;
const bool shadowHardwareFiltering = true;
const float sunPathRotation = -25.0;
