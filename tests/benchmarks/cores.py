"""Times a cold `check` on 1, 2, 4, ... cores, up to all that the machine has."""

import os
import statistics
from pathlib import Path

from check import parse_check_arguments, run_side_by_side


def main():
    arguments = parse_check_arguments("./dev bench cores", __doc__)

    cores = sorted(os.sched_getaffinity(0))
    for pack in arguments.packs:
        for count in (1 << power for power in range(len(cores).bit_length())):
            os.sched_setaffinity(0, cores[:count])
            check = [arguments.tool, "check", pack, "--no-cache", "-j", str(count)]
            check += arguments.extra.split()
            runs = [run_side_by_side([check], worst_status=1) for _ in range(arguments.runs)]
            seconds, peaks = zip(*runs)
            name = Path(pack).resolve().name
            print(f"{name:28} {count:3} cores {statistics.median(seconds):7.3f} s {max(peaks):5.0f} MB")


if __name__ == "__main__":
    main()
