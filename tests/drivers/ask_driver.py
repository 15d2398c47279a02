#!/usr/bin/env python3
"""Asks this machine's OpenGL driver about programs, on all cores.

Reads a line of JSON for each program, with `stages` as pairs of a kind and a text, and writes the
same lines with `log` added: the driver's complaint, or null if the program links. With `--verdicts`
it writes the short form that the tests read. The driver's name, limits and extensions go to
standard error. docs/targets.md says where programs come from.
"""

import ctypes as c
import json
import multiprocessing
import os
import signal
import sys
import textwrap
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

LIMITS = {
    "samplers": 0x8872, "images": 0x90CE, "draw_buffers": 0x8824, "varying_components": 0x9125,
    "storage_bindings": 0x90DD, "shared_memory": 0x8262, "group_invocations": 0x90EB,
}
KINDS = {"vert": 0x8B31, "tesc": 0x8E88, "tese": 0x8E87, "geom": 0x8DD9, "frag": 0x8B30, "comp": 0x91B9}
SETTINGS = {
    "MESA_GL_VERSION_OVERRIDE": "4.6", "MESA_GLSL_VERSION_OVERRIDE": "460",
    "MESA_SHADER_CACHE_DISABLE": "true", "__GL_SHADER_DISK_CACHE": "0",
}

os.environ.update(SETTINGS)
egl = c.CDLL("libEGL.so.1")
egl.eglGetProcAddress.restype = c.c_void_p


def call(name, *arguments, returns=c.c_int):
    return c.CFUNCTYPE(returns)(egl.eglGetProcAddress(name.encode()))(*arguments)


def open_context():
    """As the game does: 3.2, core profile, forward compatible."""
    device, count = c.c_void_p(), c.c_int()
    call("eglQueryDevicesEXT", 1, c.byref(device), c.byref(count))
    display = c.c_void_p(call("eglGetPlatformDisplayEXT", 0x313F, device, None, returns=c.c_void_p))
    call("eglInitialize", display, None, None)
    call("eglBindAPI", 0x30A2)
    attributes = (c.c_int * 9)(0x3098, 3, 0x30FB, 2, 0x30FD, 1, 0x31B1, 1, 0x3038)
    context = call("eglCreateContext", display, None, None, attributes, returns=c.c_void_p)
    if not call("eglMakeCurrent", display, None, None, c.c_void_p(context)):
        raise SystemExit("no OpenGL context")


def integer(function, *arguments):
    value = c.c_int()
    call(function, *arguments, c.byref(value))
    return value.value


def log_unless(status, kind, name):
    if integer(f"glGet{kind}iv", name, status):
        return None
    log = c.create_string_buffer(integer(f"glGet{kind}iv", name, 0x8B84) + 1)
    call(f"glGet{kind}InfoLog", name, len(log), None, log)
    return log.value.decode(errors="replace")


def complaint(stages):
    signal.alarm(120)  # Ends the worker if the driver hangs.
    program, log = call("glCreateProgram"), None
    for kind, text in stages:
        shader = call("glCreateShader", KINDS[kind])
        call("glShaderSource", shader, 1, c.byref(c.c_char_p(text.encode())), None)
        call("glCompileShader", shader)
        call("glAttachShader", program, shader)
        log = log or log_unless(0x8B81, "Shader", shader)
        call("glDeleteShader", shader)
    if log is None:
        call("glLinkProgram", program)
        log = log_unless(0x8B82, "Program", program)
    call("glDeleteProgram", program)
    signal.alarm(0)
    return log


def describe():
    names = (call("glGetString", name, returns=c.c_char_p).decode() for name in (0x1F00, 0x1F01, 0x1F02))
    extensions = (call("glGetStringi", 0x1F03, index, returns=c.c_char_p).decode()
                  for index in range(integer("glGetIntegerv", 0x821D)))
    limits = {name: integer("glGetIntegerv", key) for name, key in LIMITS.items()}
    return f"{'; '.join(names)}\n{limits}\n{' '.join(extensions)}"


def workers(count=None):
    return ProcessPoolExecutor(count, multiprocessing.get_context("fork"), open_context)


def complaints(programs):
    """Drivers crash on some programs. Each of those in hand is then asked about alone."""
    logs = []
    while len(logs) < len(programs):
        try:
            with workers() as pool:
                for log in pool.map(complaint, programs[len(logs):], chunksize=8):
                    logs.append(log)
        except BrokenProcessPool:
            logs += alone(programs[len(logs):][:16 * (os.cpu_count() or 1)])
    return logs


def alone(programs):
    logs = []
    with workers(1) as pool:
        try:
            for stages in programs:
                logs.append(pool.submit(complaint, stages).result())
        except BrokenProcessPool:
            logs.append("the driver crashed or hung")
    return logs


def main():
    with workers(1) as pool:
        driver = pool.submit(describe).result()
    print(driver, file=sys.stderr)
    programs = [json.loads(line) for line in sys.stdin]
    answers = zip(programs, complaints([each["stages"] for each in programs]))
    if "--verdicts" not in sys.argv:
        for program, log in answers:
            print(json.dumps(program | {"log": log}))
        return
    letters = "".join("-" if not each["stages"] else "a" if log is None else "r" for each, log in answers)
    print(f"# {driver.splitlines()[0]}\n# a: accepts; r: refuses; -: Iris itself refuses the program")
    print(f"seed {programs[0]['seed']}", textwrap.fill(letters, 100, break_on_hyphens=False), sep="\n")


if __name__ == "__main__":
    main()
