#version 410 compatibility
#define OVERWORLD
#define LINES
#include "/program/unlit.fsh"
