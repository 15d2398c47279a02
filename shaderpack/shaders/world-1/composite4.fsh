#version 410 compatibility
#define NETHER
#include "/program/water.fsh"
