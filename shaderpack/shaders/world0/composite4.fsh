#version 410 compatibility
#define OVERWORLD
#include "/program/water.fsh"
