#version 410 compatibility
#define END
#include "/program/water_reflections.fsh"
