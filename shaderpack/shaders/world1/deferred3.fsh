#version 410 compatibility
#define END
#define LEVEL 1
#include "/program/depth_pyramid.fsh"
