#define GLOW
#define LEVEL 2 // [1 2 3]
#define TINT GREY // [GREY RED]
const float sunPathRotation = 0.0; // [0.0 30.0]

float glow() { return 1.0; }
