#version 410 compatibility
#define OVERWORLD
#define SOLID
#include "/program/shadow.fsh"
