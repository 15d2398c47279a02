#version 410 compatibility
#define OVERWORLD
#include "/program/depth_of_field.fsh"
