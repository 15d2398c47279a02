#version 410 compatibility
#define END
#define BLOCK_ENTITY
#include "/program/opaque.fsh"
