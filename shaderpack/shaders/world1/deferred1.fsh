#version 410 compatibility
#define END
#include "/program/bounce.fsh"
