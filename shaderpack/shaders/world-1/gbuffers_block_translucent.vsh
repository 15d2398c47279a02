#version 410 compatibility
#define NETHER
#define BLOCK_ENTITY
#include "/program/surface.vsh"
