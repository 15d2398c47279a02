#version 410 compatibility
#define END
#include "/program/depth_of_field.fsh"
