#version 410 compatibility
#define NETHER
#include "/program/tone_map.fsh"
