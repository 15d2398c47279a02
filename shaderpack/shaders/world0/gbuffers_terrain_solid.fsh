#version 410 compatibility
#define OVERWORLD
#define TERRAIN
#define SOLID
#include "/program/opaque.fsh"
