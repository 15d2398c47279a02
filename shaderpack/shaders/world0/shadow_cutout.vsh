#version 410 compatibility
#define OVERWORLD
#define CUTOUT
#include "/program/shadow.vsh"
