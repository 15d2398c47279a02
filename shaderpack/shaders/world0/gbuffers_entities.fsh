#version 410 compatibility
#define OVERWORLD
#define ENTITY
#include "/program/opaque.fsh"
