#version 410 compatibility
#define END
#define LEVEL 2
#include "/program/depth_pyramid.fsh"
