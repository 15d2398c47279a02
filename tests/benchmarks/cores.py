"""Times a cold `check` on 1, 2, 4, ... cores, up to all that the machine has."""

import argparse
import os
import statistics
from pathlib import Path

from check import run_side_by_side


def main():
    parser = argparse.ArgumentParser(prog="./dev bench cores", description=__doc__)
    parser.add_argument("tool", help=argparse.SUPPRESS)
    parser.add_argument("packs", metavar="PACK", nargs="+")
    parser.add_argument("--runs", type=int, default=5, help="runs to take the median of")
    parser.add_argument("--with", dest="extra", default="", help="more arguments for `check`")
    arguments = parser.parse_args()

    cores = sorted(os.sched_getaffinity(0))
    for pack in arguments.packs:
        for count in (1 << power for power in range(len(cores).bit_length())):
            os.sched_setaffinity(0, cores[:count])
            check = [arguments.tool, "check", pack, "--no-cache", "-j", str(count)]
            runs = [run_side_by_side([check + arguments.extra.split()]) for _ in range(arguments.runs)]
            seconds, peaks = zip(*runs)
            name = Path(pack).resolve().name
            print(f"{name:28} {count:3} cores {statistics.median(seconds):7.3f} s {max(peaks):5.0f} MB")


if __name__ == "__main__":
    main()
