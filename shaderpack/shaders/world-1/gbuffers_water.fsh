#version 410 compatibility
#define NETHER
#define TERRAIN
#include "/program/translucent.fsh"
