#version 410 compatibility
#define OVERWORLD
#define CRACKS
#include "/program/unlit.fsh"
