#version 410 compatibility
#define NETHER
#define SOLID
#include "/program/shadow.fsh"
