#version 410 compatibility
#define NETHER
#define GLOW 4.0
#include "/program/unlit.fsh"
