#version 410 compatibility
#define OVERWORLD
#include "/program/lighting.fsh"
