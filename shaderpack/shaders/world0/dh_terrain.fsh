#version 410 compatibility
#define OVERWORLD
#include "/program/distant_opaque.fsh"
