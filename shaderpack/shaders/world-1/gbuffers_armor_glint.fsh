#version 410 compatibility
#define NETHER
#define GLOW 0.5
#include "/program/unlit.fsh"
