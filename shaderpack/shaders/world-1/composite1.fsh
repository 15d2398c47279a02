#version 410 compatibility
#define NETHER
#include "/program/late_entities.fsh"
