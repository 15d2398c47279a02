#version 410 compatibility
#define END
#define TERRAIN
#define TRANSLUCENT
#include "/program/translucent.fsh"
