#!/usr/bin/env python3
"""Prints a Markdown table of how far one frame stands out in each of four dives, for each pack."""

import argparse
import json
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

DIVES = Path(__file__).with_name("dives.toml")


def measure_dives(tool: str, case: str) -> dict[str, float]:
    """Runs the dives as the only tests of a copy of the pack."""
    pack, *flags = shlex.split(case)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(pack) / "shaders", Path(folder) / "shaders")
        (Path(folder) / "tests").mkdir()
        shutil.copy(DIVES, Path(folder) / "tests")
        command = [tool, "test", folder, *flags, "--format=json"]
        result = subprocess.run(command, stdout=subprocess.PIPE, check=True)
    tests = json.loads(result.stdout)["tests"]
    return {test["name"]: float(test["measured"][0].split()[-1]) for test in tests}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the shaderpack program")
    parser.add_argument("cases", nargs="+", help="a pack and its flags, as 'PACK --set TAA=false'")
    arguments = parser.parse_args()

    for index, case in enumerate(arguments.cases):
        jumps = measure_dives(arguments.tool, case)
        if index == 0:
            print("| | " + " | ".join(jumps) + " |")
            print("|---" * (len(jumps) + 1) + "|")
        print(f"| {case} | " + " | ".join(f"{jump:.3f}" for jump in jumps.values()) + " |")


if __name__ == "__main__":
    main()
