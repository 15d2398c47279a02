#version 330 compatibility
#define NETHER
#include "/final.glsl"
