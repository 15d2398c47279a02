#version 410 compatibility
#define END
#define LEVEL 0
#include "/program/depth_pyramid.fsh"
