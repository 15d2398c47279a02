#version 410 compatibility
#define OVERWORLD
#include "/program/screen_shadows.fsh"
