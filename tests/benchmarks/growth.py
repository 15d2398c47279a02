"""Times each command on generated packs, to show that cost grows no faster than the pack."""

import random
import tempfile
from pathlib import Path

from check import use_two_cores
from commands import command_parser, time_commands

PASSES = ("composite", "deferred", "prepare", "begin", "shadowcomp")
OPTIONS_ON_A_SCREEN = 15


def library(number, switches, values, choose):
    text = f"#ifndef LIBRARY_{number}\n#define LIBRARY_{number}\n"
    for function in range(6):
        p, value = f"p{number}", choose.choice(values)
        text += f"vec3 f{number}_{function}(vec3 {p}) {{\n"
        for _ in range(8):
            swizzle = choose.choice(["xyz", "zyx", "yzx"])
            text += f"    {p} = mix({p}, sin({p}.{swizzle} * {value}), {choose.random():.3f});\n"
        text += f"#ifdef {choose.choice(switches)}\n    {p} *= 2.0;\n#endif\n    return {p};\n}}\n"
    return text + "#endif\n"


def program(libraries):
    includes = "".join(f'#include "/lib/{number}.glsl"\n' for number in libraries)
    calls = "".join(f"    color = f{number}_{f}(color);\n" for number in libraries for f in range(4))
    return (
        f'#include "/settings.glsl"\n{includes}in vec2 uv;\n/* RENDERTARGETS: 0 */\n'
        f"layout(location = 0) out vec3 color;\nvoid main() {{\n    color = uv.xyx;\n{calls}}}\n"
    )


def unit_test(number):
    return (
        f'#include "/settings.glsl"\n#include "/lib/{number}.glsl"\n'
        f"void test_keeps_black() {{ assert_near(f{number}_0(vec3(0.0)), vec3(0.0), 1e-5); }}\n"
    )


def properties(switches, options, choose):
    screens = range(0, len(options), OPTIONS_ON_A_SCREEN)
    lines = ["screen = <profile> " + " ".join(f"[S{first}]" for first in screens)]
    for first in screens:
        lines.append(f"screen.S{first} = " + " ".join(options[first : first + OPTIONS_ON_A_SCREEN]))
    for profile in range(4):
        settings = (choose.choice(["", "!"]) + switch for switch in switches[::4])
        lines.append(f"profile.P{profile} = " + " ".join(settings))
    return "\n".join(lines) + "\n"


def generate(folder, scale):
    """At scale 1: 630 files, 700 options and 1,200 stages."""
    choose = random.Random(1)
    switches = [f"SWITCH_{i}" for i in range(110 * scale)]
    values = [f"VALUE_{i}" for i in range(590 * scale)]
    libraries = range(347 * scale)
    files = {
        "settings.glsl": "".join(f"#define {name}\n" for name in switches)
        + "".join(f"#define {name} 1.0 // [0.5 1.0 1.5 2.0]\n" for name in values),
        "shaders.properties": properties(switches, switches + values, choose),
        "screen.glsl": "out vec2 uv;\n"
        "void main() { gl_Position = ftransform(); uv = gl_MultiTexCoord0.xy; }\n",
    }
    for number in libraries:
        files[f"lib/{number}.glsl"] = library(number, switches, values, choose)
    for name in [f"{kind}{i}" for i in range(1, 100) for kind in PASSES][: 40 * scale]:
        files[f"program/{name}.glsl"] = program(choose.sample(libraries, 12))
        for world in ("world0", "world-1", "world1"):
            for stage, source in (("vsh", "screen"), ("fsh", f"program/{name}")):
                files[f"{world}/{name}.{stage}"] = f'#version 330 compatibility\n#include "/{source}.glsl"\n'
    for number in libraries[::20]:
        files[f"../tests/{number}.glsl"] = unit_test(number)
    for name, text in files.items():
        path = Path(folder, "shaders", name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def main():
    parser = command_parser("./dev bench growth", __doc__)
    parser.add_argument("scales", metavar="SCALE", type=int, nargs="*", default=[1, 10])
    arguments = parser.parse_args()

    use_two_cores()
    for scale in arguments.scales:
        with tempfile.TemporaryDirectory() as work:
            pack = Path(work, f"scale-{scale}")
            generate(pack, scale)
            time_commands(arguments.tool, pack, arguments.only)


if __name__ == "__main__":
    main()
