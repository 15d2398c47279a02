#version 430 compatibility
#define OVERWORLD
#define FIRST_STEP
#include "/program/spread_light.csh"
