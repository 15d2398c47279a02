#version 410 compatibility
#define NETHER
#define PARTICLE
#include "/program/translucent.fsh"
