#version 410 compatibility
#define NETHER
#include "/program/sky_map.fsh"
