#version 410 compatibility
#define NETHER
#define LEVEL 2
#include "/program/depth_pyramid.fsh"
