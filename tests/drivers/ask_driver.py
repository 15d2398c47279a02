#!/usr/bin/env python3
"""Prints the limits and extensions of this machine's OpenGL driver, and its verdict on each probe."""

import ctypes as c
import pathlib

LIMITS = {
    "samplers": 0x8872, "images": 0x90CE, "draw_buffers": 0x8824, "varying_components": 0x9125,
    "storage_bindings": 0x90DD, "shared_memory": 0x8262, "group_invocations": 0x90EB,
}
FRAGMENT_GLOBALS = "layout(location = 0) out vec4 o; uniform sampler2D s; uniform float u;\n"
VERTEX, FRAGMENT, COMPUTE = 0x8B31, 0x8B30, 0x91B9

egl = c.CDLL("libEGL.so.1")
egl.eglGetProcAddress.restype = c.c_void_p


def call(name, *arguments, returns=c.c_int):
    return c.CFUNCTYPE(returns)(egl.eglGetProcAddress(name.encode()))(*arguments)


def open_context():
    device, count = c.c_void_p(), c.c_int()
    call("eglQueryDevicesEXT", 1, c.byref(device), c.byref(count))
    display = c.c_void_p(call("eglGetPlatformDisplayEXT", 0x313F, device, None, returns=c.c_void_p))
    call("eglInitialize", display, None, None)
    call("eglBindAPI", 0x30A2)
    core_profile = (c.c_int * 7)(0x3098, 3, 0x30FB, 2, 0x30FD, 1, 0x3038)
    context = call("eglCreateContext", display, None, None, core_profile, returns=c.c_void_p)
    if not call("eglMakeCurrent", display, None, None, c.c_void_p(context)):
        raise SystemExit("no OpenGL context")


def integer(function, *arguments):
    value = c.c_int()
    call(function, *arguments, c.byref(value))
    return value.value


def stages_of(code):
    if code.startswith("compute:"):
        return [(COMPUTE, code.removeprefix("compute:"))]
    vertex, _, fragment = code.rpartition(" @ ")
    return [(VERTEX, vertex or "void main() {}"), (FRAGMENT, FRAGMENT_GLOBALS + fragment)]


def complaint(header, code):
    """The driver's first complaint, or None if the program links."""
    version, *extensions = header.split()
    start = f"#version {version} core\n" + "".join(f"#extension GL_{e} : require\n" for e in extensions)
    program, log = call("glCreateProgram"), c.create_string_buffer(200)
    for kind, text in stages_of(code):
        shader = call("glCreateShader", kind)
        call("glShaderSource", shader, 1, c.byref(c.c_char_p((start + text).encode())), None)
        call("glCompileShader", shader)
        if not integer("glGetShaderiv", shader, 0x8B81):
            call("glGetShaderInfoLog", shader, len(log), None, log)
            return " ".join(log.value.decode().split())
        call("glAttachShader", program, shader)
    call("glLinkProgram", program)
    if integer("glGetProgramiv", program, 0x8B82):
        return None
    call("glGetProgramInfoLog", program, len(log), None, log)
    return " ".join(log.value.decode().split())


open_context()
print(*(call("glGetString", name, returns=c.c_char_p).decode() for name in (0x1F00, 0x1F01, 0x1F02)), sep="; ")
print({name: integer("glGetIntegerv", key) for name, key in LIMITS.items()})
print("group_size", [integer("glGetIntegeri_v", 0x91BF, axis) for axis in range(3)])
print(*(call("glGetStringi", 0x1F03, index, returns=c.c_char_p).decode()
        for index in range(integer("glGetIntegerv", 0x821D))))
for line in (pathlib.Path(__file__).parent / "probes.txt").read_text().splitlines():
    if line and not line.startswith("#"):
        name, *_, header, code = line.split(" | ")
        problem = complaint(header, code)
        print(name, "accepts" if problem is None else f"rejects: {problem}")
