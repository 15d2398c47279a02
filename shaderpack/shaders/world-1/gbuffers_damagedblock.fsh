#version 410 compatibility
#define NETHER
#define CRACKS
#include "/program/unlit.fsh"
