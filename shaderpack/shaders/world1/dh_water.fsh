#version 410 compatibility
#define END
#include "/program/distant_translucent.fsh"
