#version 410 compatibility
#define END
#include "/program/distant_opaque.fsh"
