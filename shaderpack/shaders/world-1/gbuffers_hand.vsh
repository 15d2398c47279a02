#version 410 compatibility
#define NETHER
#define HAND
#include "/program/surface.vsh"
