#version 410 compatibility
#define OVERWORLD
#define TERRAIN
#include "/program/translucent.fsh"
