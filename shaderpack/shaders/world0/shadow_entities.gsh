#version 410 compatibility
#define OVERWORLD
#include "/program/entity_mirror.gsh"
