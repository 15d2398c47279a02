#version 410 compatibility
#define NETHER
#include "/program/reflections.fsh"
