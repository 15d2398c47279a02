#version 410 compatibility
#define END
#include "/program/environment_filter.fsh"
