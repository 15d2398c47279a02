"""Times the commands that make SPIR-V: cold, unchanged, and after an edit to one file."""

import random
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

from check import run_side_by_side, use_two_cores
from rerun import copy_with_empty_cache, make_parser

COMMANDS = {
    "build": ["build", "pack", "-o", "out/pack.zip"],
    "cost": ["cost", "pack", "-o", "out/cost.json"],
    "compile": ["compile", "pack", "--emit", "spirv", "-o", "out"],
}
DECIMAL = re.compile(rb"^[ \t]+[^/*#\s][^/\n]*?\d\.\d", re.MULTILINE)


def edit_code(file):
    """Changes the first decimal number on an indented line of code."""
    text = file.read_bytes()
    end = DECIMAL.search(text).end()
    file.write_bytes(text[:end] + b"01" + text[end:])


def measure(command, original, work, edits):
    pack = copy_with_empty_cache(original, work)
    seconds = lambda: run_side_by_side([command], work)[0]
    cold = seconds()
    unchanged = statistics.median(seconds() for _ in range(3))
    files = sorted(Path(pack, "shaders").rglob("*.glsl"))
    files = [file for file in files if DECIMAL.search(file.read_bytes())]
    edited = []
    for file in random.Random(1).sample(files, min(edits, len(files))):
        edit_code(file)
        edited.append(seconds())

    written = lambda: {path: path.read_bytes() for path in (work / "out").rglob("*.*")}
    with_cache = written()
    subprocess.run([*command, "--no-cache"], cwd=work, capture_output=True)
    if not with_cache or written() != with_cache:
        raise SystemExit(f"{command[1]} wrote nothing, or other files than a cold run does")
    return cold, unchanged, statistics.median(edited), max(edited)


def main():
    arguments = make_parser("spirv_rerun", __doc__, edits=5).parse_args()

    use_two_cores()
    print(f"{'pack':28} {'command':8} {'cold':>8} {'same':>8} {'edited':>8} {'worst':>8}")
    for pack in arguments.packs:
        for name, words in COMMANDS.items():
            with tempfile.TemporaryDirectory() as work:
                times = measure([arguments.tool, *words], pack, Path(work), arguments.edits)
            row = " ".join(f"{each:6.2f} s" for each in times)
            print(f"{Path(pack).resolve().name:28} {name:8} {row}", flush=True)


if __name__ == "__main__":
    main()
