#version 410 compatibility
#define END
#define TERRAIN
#include "/program/surface.vsh"
