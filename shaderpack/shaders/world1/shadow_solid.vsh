#version 410 compatibility
#define END
#define SOLID
#include "/program/shadow.vsh"
