#version 410 compatibility
#define NETHER
#define TERRAIN
#define TRANSLUCENT
#include "/program/surface.vsh"
