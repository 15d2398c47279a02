#version 410 compatibility
#define OVERWORLD
#define GLOW 4.0
#include "/program/unlit.fsh"
