#version 410 compatibility
#define OVERWORLD
#define GLOW 0.35
#include "/program/unlit.fsh"
