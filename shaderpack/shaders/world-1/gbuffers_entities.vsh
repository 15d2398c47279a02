#version 410 compatibility
#define NETHER
#define ENTITY
#include "/program/surface.vsh"
