#version 410 compatibility
#define NETHER
#define LEVEL 1
#include "/program/depth_pyramid.fsh"
