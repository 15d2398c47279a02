#version 410 compatibility
#define END
#define PARTICLE
#include "/program/translucent.fsh"
