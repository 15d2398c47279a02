#version 410 compatibility
#define OVERWORLD
#include "/program/rays.vsh"
