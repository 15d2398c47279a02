#version 410 compatibility
#define OVERWORLD
#define LEVEL 1
#include "/program/depth_pyramid.fsh"
