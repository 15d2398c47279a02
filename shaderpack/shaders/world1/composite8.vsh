#version 410 compatibility
#define END
#include "/program/tone_map.vsh"
