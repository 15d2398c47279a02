#version 410 compatibility
#define END
#define ENTITY
#include "/program/opaque.fsh"
