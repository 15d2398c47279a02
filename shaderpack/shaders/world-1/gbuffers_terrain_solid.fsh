#version 410 compatibility
#define NETHER
#define TERRAIN
#define SOLID
#include "/program/opaque.fsh"
