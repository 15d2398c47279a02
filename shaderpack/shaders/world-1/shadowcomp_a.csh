#version 430 compatibility
#define NETHER
#include "/program/spread_light.csh"
