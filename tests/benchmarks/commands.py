"""Times every command on each pack, once and with no cache."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from check import run_side_by_side, use_two_cores

COMMANDS = (
    "options",
    "check",
    "check --sweep",
    "compile --emit glsl -o glsl",
    "compile --emit spirv -o spirv",
    "cost",
    "build -o pack.zip",
    "render --size 640x360",
    "test",
)


def time_commands(tool, pack, only):
    with tempfile.TemporaryDirectory() as work:
        for command in COMMANDS:
            if only and command.split()[0] not in only:
                continue
            run = [Path(tool).resolve(), *command.split(), Path(pack).resolve(), "--no-cache", "-j", "2"]
            try:
                seconds, peak = run_side_by_side([run], work, worst_status=1)
                result = f"{seconds:7.3f} s {peak:5.0f} MB"
            except subprocess.CalledProcessError:
                result = "could not run"
            print(f"{Path(pack).resolve().name:28} {command:30} {result}", flush=True)


def command_parser(name, description):
    parser = argparse.ArgumentParser(prog=name, description=description)
    parser.add_argument("tool", help=argparse.SUPPRESS)
    parser.add_argument("--only", metavar="COMMAND", action="append", help="may be repeated")
    return parser


def main():
    parser = command_parser("./dev bench commands", __doc__)
    parser.add_argument("packs", metavar="PACK", nargs="+")
    arguments = parser.parse_args()

    use_two_cores()
    for pack in arguments.packs:
        time_commands(arguments.tool, pack, arguments.only)


if __name__ == "__main__":
    main()
