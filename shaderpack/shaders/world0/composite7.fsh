#version 410 compatibility
#define OVERWORLD
#include "/program/bloom.fsh"
