#version 410 compatibility
#define OVERWORLD
#include "/program/late_entities.fsh"
