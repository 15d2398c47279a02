#version 410 compatibility
#define NETHER
#define LINES
#include "/program/unlit.fsh"
