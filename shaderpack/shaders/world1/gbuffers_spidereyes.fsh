#version 410 compatibility
#define END
#define GLOW 1.5
#include "/program/unlit.fsh"
