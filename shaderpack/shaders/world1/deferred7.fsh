#version 410 compatibility
#define END
#include "/program/lighting.fsh"
