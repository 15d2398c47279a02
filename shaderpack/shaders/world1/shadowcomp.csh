#version 430 compatibility
#define END
#define FIRST_STEP
#include "/program/spread_light.csh"
