#version 410 compatibility
#define OVERWORLD
#define LEVEL 2
#include "/program/depth_pyramid.fsh"
