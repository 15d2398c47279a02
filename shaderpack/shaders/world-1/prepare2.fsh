#version 410 compatibility
#define NETHER
#include "/program/environment_filter.fsh"
