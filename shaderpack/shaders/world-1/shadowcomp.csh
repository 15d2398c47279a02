#version 430 compatibility
#define NETHER
#define FIRST_STEP
#include "/program/spread_light.csh"
