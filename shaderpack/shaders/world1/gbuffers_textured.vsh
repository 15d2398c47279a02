#version 410 compatibility
#define END
#define PARTICLE
#include "/program/surface.vsh"
