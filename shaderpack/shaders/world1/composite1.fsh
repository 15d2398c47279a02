#version 410 compatibility
#define END
#include "/program/late_entities.fsh"
