#version 410 compatibility
#define END
#define LINES
#include "/program/unlit.fsh"
