#version 410 compatibility
#define END
#define CRACKS
#include "/program/unlit.fsh"
