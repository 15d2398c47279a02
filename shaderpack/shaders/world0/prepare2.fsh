#version 410 compatibility
#define OVERWORLD
#include "/program/environment_filter.fsh"
