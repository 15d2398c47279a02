#version 410 compatibility
#define NETHER
#include "/program/distant_opaque.fsh"
