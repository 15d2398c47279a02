#version 430 compatibility
#define END
#include "/program/spread_light.csh"
