#version 410 compatibility
#define OVERWORLD
#define GLOW 1.5
#include "/program/unlit.fsh"
