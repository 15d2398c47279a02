"""Times `check` with a warm cache: unchanged, and after an edit to each of a sample of files."""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from check import baseline_commands, emit_stages, run_side_by_side, use_two_cores


def make_parser(name, description, edits):
    parser = argparse.ArgumentParser(prog=f"./dev bench {name}", description=description)
    parser.add_argument("tool", help=argparse.SUPPRESS)
    parser.add_argument("packs", metavar="FOLDER", nargs="+")
    parser.add_argument("--edits", type=int, default=edits, help="how many .glsl files to edit")
    return parser


def copy_with_empty_cache(original, work):
    """A copy of the pack to edit. Commands started from now on keep their cache beside it."""
    pack = shutil.copytree(original, work / "pack", ignore=shutil.ignore_patterns(".git"))
    os.environ["XDG_CACHE_HOME"] = str(work / "cache")
    return pack


def measure(tool, original, work, edits, check_arguments):
    pack = copy_with_empty_cache(original, work)
    halves = baseline_commands(emit_stages(tool, pack, work / "stages"), work / "stages")
    baseline = statistics.median(run_side_by_side(halves, work / "stages")[0] for _ in range(3))

    check = [tool, "check", pack, "--format", "json", *check_arguments]
    seconds = lambda: run_side_by_side([check])[0]
    output = lambda *more: subprocess.run([*check, *more], capture_output=True).stdout
    first = seconds()
    unchanged = statistics.median(seconds() for _ in range(9))
    edited = []
    files = sorted(Path(pack, "shaders").rglob("*.glsl"))
    for file in random.Random(1).sample(files, min(edits, len(files))):
        file.write_bytes(b"// An edit.\n" + file.read_bytes())
        edited.append(seconds())
        if output() != output("--no-cache"):
            raise SystemExit(f"the cached report differs from a cold one after editing {file}")
    return baseline, first, unchanged, statistics.median(edited)


def main():
    parser = make_parser("rerun", __doc__, edits=15)
    parser.add_argument("--with", dest="extra", default="", help="more arguments for `check`")
    arguments = parser.parse_args()

    use_two_cores()
    print(f"{'pack':28} {'baseline':>9} {'first':>9} {'unchanged':>9} {'ratio':>6} {'edited':>9}")
    for pack in arguments.packs:
        with tempfile.TemporaryDirectory() as work:
            baseline, first, same, edited = measure(
                arguments.tool, pack, Path(work), arguments.edits, arguments.extra.split()
            )
        times = f"{baseline:7.3f} s {first:7.3f} s {same:7.3f} s {baseline / same:5.0f}x {edited:7.3f} s"
        print(f"{Path(pack).resolve().name:28} {times}")


if __name__ == "__main__":
    main()
