#version 410 compatibility
#define OVERWORLD
#define WEATHER
#include "/program/unlit.fsh"
