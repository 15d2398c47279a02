#version 410 compatibility
#define OVERWORLD
#define GLOW 3.0
#include "/program/unlit.fsh"
