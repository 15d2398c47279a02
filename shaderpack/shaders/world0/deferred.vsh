#version 410 compatibility
#include "/program/clouds.vsh"
