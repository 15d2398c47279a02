#version 410 compatibility
#define END
#define GLOW 3.0
#include "/program/unlit.fsh"
