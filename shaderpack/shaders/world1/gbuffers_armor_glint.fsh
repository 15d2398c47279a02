#version 410 compatibility
#define END
#define GLOW 0.35
#include "/program/unlit.fsh"
