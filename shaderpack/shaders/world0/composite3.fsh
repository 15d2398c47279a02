#version 410 compatibility
#define OVERWORLD
#include "/program/light_shafts.fsh"
