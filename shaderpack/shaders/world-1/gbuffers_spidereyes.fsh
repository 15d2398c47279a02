#version 410 compatibility
#define NETHER
#define GLOW 1.5
#include "/program/unlit.fsh"
