#version 410 compatibility
#include "/program/fullscreen.vsh"
