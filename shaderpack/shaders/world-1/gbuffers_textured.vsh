#version 410 compatibility
#define NETHER
#define PARTICLE
#include "/program/surface.vsh"
