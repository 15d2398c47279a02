#version 410 compatibility
#define OVERWORLD
#define PARTICLE
#include "/program/surface.vsh"
