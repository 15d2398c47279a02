#version 410 compatibility
#define END
#include "/program/screen_shadows.fsh"
