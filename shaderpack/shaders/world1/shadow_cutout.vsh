#version 410 compatibility
#define END
#define CUTOUT
#include "/program/shadow.vsh"
