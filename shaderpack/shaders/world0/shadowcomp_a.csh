#version 430 compatibility
#define OVERWORLD
#include "/program/spread_light.csh"
