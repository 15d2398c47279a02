#version 410 compatibility
#define NETHER
#include "/program/light_shafts.fsh"
