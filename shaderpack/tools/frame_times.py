#!/usr/bin/env python3
"""Prints a Markdown table of GPU milliseconds a frame at 1920x1080, for each pack in each scene."""

import argparse
import collections
import json
import shlex
import subprocess
import tempfile
from pathlib import Path

SCENES = ["landscape", "underwater", "cave", "room", "materials", "nether", "end"]
OPEN_WATER = Path(__file__).with_name("open_water.toml")
COLUMNS = [*SCENES, "mean", "open water"]
FRAMES = 16


def time_passes(tool: str, case: str) -> tuple[str, list[list[dict]]]:
    """Returns the driver's name, and each scene's passes."""
    with tempfile.TemporaryDirectory() as folder:
        command = [tool, "render", *shlex.split(case), "--size=1920x1080", f"--frames={FRAMES}"]
        command += [f"--scene={scene}" for scene in [*SCENES, OPEN_WATER]]
        command += ["--timings", "--format=json", "-o", str(Path(folder) / "sheet.png")]
        result = subprocess.run(command, stdout=subprocess.PIPE, check=True)
    report = json.loads(result.stdout)
    return report["summary"]["driver"], [render["passes"] for render in report["renders"]]


def print_table(rows: dict[str, list[float]]) -> None:
    print("| | " + " | ".join(COLUMNS) + " |")
    print("|---" * (len(COLUMNS) + 1) + "|")
    for name, (*times, open_water) in rows.items():
        cells = [f"{time:.2f}" for time in [*times, sum(times) / len(times), open_water]]
        print(f"| {name} | " + " | ".join(cells) + " |")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the shaderpack program")
    parser.add_argument("cases", nargs="+", help="a pack and its flags, as 'PACK --profile high'")
    parser.add_argument("--passes", action="store_true", help="also print each case's passes")
    arguments = parser.parse_args()

    time_passes(arguments.tool, arguments.cases[0])  # An idle GPU's clock takes seconds to rise.
    totals = {}
    for case in arguments.cases:
        driver, scenes = time_passes(arguments.tool, case)
        passes = collections.defaultdict(lambda: [0.0] * len(scenes))
        for column, scene in enumerate(scenes):
            for timing in scene:
                passes[timing["pass"]][column] += timing["ms"]
        totals[case] = [sum(column) for column in zip(*passes.values())]
        if arguments.passes:
            print(case)
            print_table(passes)
    print(driver)
    print_table(totals)


if __name__ == "__main__":
    main()
