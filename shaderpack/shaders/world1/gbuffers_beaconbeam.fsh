#version 410 compatibility
#define END
#define GLOW 4.0
#include "/program/unlit.fsh"
