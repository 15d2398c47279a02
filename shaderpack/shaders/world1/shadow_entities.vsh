#version 410 compatibility
#define END
#include "/program/entity_mirror.vsh"
