#version 410 compatibility
#define OVERWORLD
#define LEVEL 0
#include "/program/depth_pyramid.fsh"
