#version 410 compatibility
#define END
#include "/program/light_shafts.fsh"
