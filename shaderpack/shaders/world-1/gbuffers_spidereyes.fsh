#version 410 compatibility
#define NETHER
#define GLOW 3.0
#include "/program/unlit.fsh"
