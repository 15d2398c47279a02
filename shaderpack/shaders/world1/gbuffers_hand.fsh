#version 410 compatibility
#define END
#define HAND
#include "/program/opaque.fsh"
