#version 410 compatibility
#define END
#include "/program/sky_map.fsh"
