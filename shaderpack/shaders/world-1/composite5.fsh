#version 410 compatibility
#define NETHER
#include "/program/depth_of_field.fsh"
