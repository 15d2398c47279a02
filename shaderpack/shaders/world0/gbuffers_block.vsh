#version 410 compatibility
#define OVERWORLD
#define BLOCK_ENTITY
#include "/program/surface.vsh"
