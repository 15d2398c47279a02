#version 410 compatibility
#define OVERWORLD
#define TERRAIN
#define TRANSLUCENT
#include "/program/translucent.fsh"
