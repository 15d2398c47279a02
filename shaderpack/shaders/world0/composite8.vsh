#version 410 compatibility
#define OVERWORLD
#include "/program/tone_map.vsh"
