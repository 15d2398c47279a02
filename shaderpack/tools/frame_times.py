#!/usr/bin/env python3
"""Prints a Markdown table of GPU milliseconds a frame at 1920x1080, for each pack in each scene."""

import argparse
import json
import shlex
import statistics
import subprocess
import tempfile
from pathlib import Path

SCENES = ["landscape", "underwater", "cave", "room", "materials", "nether", "end"]
OPEN_WATER = str(Path(__file__).with_name("open_water.toml"))
FRAMES = 16

# A shared GPU sometimes slows every pass of a scene. The last pass shows it, as its work is the
# same in all of them.
SLOWED = 1.15
RETAKES = 2

Passes = dict[str, float]


def render(tool: str, case: str, scenes: list[str]) -> list[Passes]:
    if not scenes:
        return []
    with tempfile.TemporaryDirectory() as folder:
        command = [tool, "render", *shlex.split(case), "--size=1920x1080", f"--frames={FRAMES}"]
        command += [f"--scene={scene}" for scene in scenes]
        command += ["--timings", "--unchecked", "--format=json", "-o", f"{folder}/sheet.png"]
        result = subprocess.run(command, stdout=subprocess.PIPE, check=True)
    timed = []
    for picture in json.loads(result.stdout)["renders"]:
        passes: Passes = {}
        for timing in picture["passes"]:
            passes[timing["pass"]] = passes.get(timing["pass"], 0.0) + timing["ms"]
        timed.append(passes)
    return timed


def time_passes(tool: str, case: str, scenes: list[str]) -> list[Passes]:
    timed = render(tool, case, scenes)
    for _ in range(RETAKES):
        lasts = [list(passes.values())[-1] for passes in timed]
        slowed = [index for index, last in enumerate(lasts) if last > SLOWED * min(lasts)]
        for index, passes in zip(slowed, render(tool, case, [scenes[i] for i in slowed])):
            timed[index] = min(timed[index], passes, key=lambda each: sum(each.values()))
    return timed


def print_row(name: str, times: list[float]) -> None:
    built_in = times[: len(SCENES)]
    cells = [*built_in, statistics.mean(built_in), *times[len(SCENES) :]]
    print(f"| {name} | " + " | ".join(f"{time:.2f}" for time in cells) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the shaderpack program")
    parser.add_argument("cases", nargs="+", help="a pack and its flags, as 'PACK --profile high'")
    parser.add_argument("--view", action="append", default=[], help="a scene of a saved world")
    parser.add_argument("--assets", default="auto", help="the game's jar, for those views")
    parser.add_argument("--passes", action="store_true", help="also print each case's passes")
    arguments = parser.parse_args()

    columns = [*SCENES, "mean", "open water", *(Path(view).stem for view in arguments.view)]
    print("| | " + " | ".join(columns) + " |")
    print("|---" * (len(columns) + 1) + "|")
    for case in arguments.cases:
        scenes = time_passes(arguments.tool, case, [*SCENES, OPEN_WATER])
        with_assets = f"{case} --assets {shlex.quote(arguments.assets)}"
        scenes += time_passes(arguments.tool, with_assets, arguments.view)
        print_row(case, [sum(passes.values()) for passes in scenes])
        if arguments.passes:
            for name in dict.fromkeys(name for passes in scenes for name in passes):
                print_row(f"- {name}", [passes.get(name, 0.0) for passes in scenes])


if __name__ == "__main__":
    main()
