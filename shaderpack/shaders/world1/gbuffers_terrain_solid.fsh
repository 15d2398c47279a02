#version 410 compatibility
#define END
#define TERRAIN
#define SOLID
#include "/program/opaque.fsh"
