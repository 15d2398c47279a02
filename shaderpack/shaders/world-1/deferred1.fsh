#version 410 compatibility
#define NETHER
#include "/program/bounce.fsh"
