#version 410 compatibility
#define OVERWORLD
#define HAND
#include "/program/translucent.fsh"
