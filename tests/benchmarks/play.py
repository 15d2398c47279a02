"""Times `check --render`, with the driver's shader cache empty and then as that run left it."""

import argparse
import json
import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path

from check import use_two_cores


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command, driver_cache):
    """Returns the summary of the report, the wall time and the CPU time."""
    environment = {
        **os.environ,
        "MESA_SHADER_CACHE_DIR": driver_cache,
        "__GL_SHADER_DISK_CACHE_PATH": driver_cache,
    }
    start, cpu_start = time.perf_counter(), cpu_seconds()
    run = subprocess.run(command, capture_output=True, text=True, env=environment)
    wall, cpu = time.perf_counter() - start, cpu_seconds() - cpu_start
    if run.returncode not in (0, 1):
        raise SystemExit(run.stdout + run.stderr)
    return json.loads(run.stdout)["summary"], wall, cpu


def main():
    parser = argparse.ArgumentParser(
        prog="./dev bench play",
        description=__doc__,
        epilog="Other arguments go to `check`. With --software it uses two cores.",
    )
    parser.add_argument("tool", help=argparse.SUPPRESS)
    parser.add_argument("packs", metavar="PACK", nargs="+")
    parser.add_argument("--runs", type=int, default=2, help="the first is the cold one")
    arguments, flags = parser.parse_known_args()
    if "--software" in flags:
        use_two_cores()
    print("| Pack | Driver's cache | Sets of settings | Plays | Time | CPU time | Driver |")
    print("|---|---|---|---|---|---|---|")
    for pack in arguments.packs:
        command = [arguments.tool, "check", pack, "--render", "--no-cache", "--format=json", *flags]
        with tempfile.TemporaryDirectory() as driver_cache:
            for run in range(arguments.runs):
                summary, wall, cpu = measure(command, driver_cache)
                drawn = summary["render"]
                print(
                    f"| {Path(pack).resolve().name} | {'warm' if run else 'empty'} "
                    f"| {drawn['settings']} | {drawn['plays']} | {wall:.1f} s | {cpu:.1f} s "
                    f"| {drawn['driver']} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
