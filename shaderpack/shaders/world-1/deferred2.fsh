#version 410 compatibility
#define NETHER
#define LEVEL 0
#include "/program/depth_pyramid.fsh"
