#version 410 compatibility
#define NETHER
#define GLOW 0.35
#include "/program/unlit.fsh"
