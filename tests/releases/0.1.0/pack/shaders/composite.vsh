#version 330 compatibility
#include "/lib/screen.glsl"
