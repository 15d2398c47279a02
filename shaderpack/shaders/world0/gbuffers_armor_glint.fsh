#version 410 compatibility
#define OVERWORLD
#define GLOW 0.5
#include "/program/unlit.fsh"
