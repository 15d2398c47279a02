#version 410 compatibility
#define OVERWORLD
#include "/program/sky_map.fsh"
