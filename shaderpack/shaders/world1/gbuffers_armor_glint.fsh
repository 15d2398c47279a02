#version 410 compatibility
#define END
#define GLOW 0.5
#include "/program/unlit.fsh"
