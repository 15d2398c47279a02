#version 330 compatibility
#include "/final.glsl"
