#version 410 compatibility
#define OVERWORLD
#include "/program/eye.fsh"
