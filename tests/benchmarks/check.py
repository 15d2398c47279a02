"""Times a cold `check` against the batch baseline. docs/performance.md gives the method."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path


def run_side_by_side(commands, folder=None, worst_status=255):
    """Returns the wall time in seconds and the largest peak memory in MB."""
    start = time.perf_counter()
    processes = [
        subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) for command in commands
    ]
    peak = 0
    for process in processes:
        _, status, usage = os.wait4(process.pid, 0)
        if os.WIFSIGNALED(status):
            raise SystemExit(f"{process.args[0]} was killed by signal {os.WTERMSIG(status)}")
        if os.WEXITSTATUS(status) > worst_status:
            raise subprocess.CalledProcessError(os.WEXITSTATUS(status), process.args)
        peak = max(peak, usage.ru_maxrss * 1024 / 1e6)
    return time.perf_counter() - start, peak


def emit_stages(tool, pack, folder):
    emitted = subprocess.run(
        [tool, "compile", pack, "--emit", "glsl", "-o", folder, "--no-cache"],
        capture_output=True,
        text=True,
    )
    if emitted.returncode not in (0, 1):
        raise SystemExit(emitted.stderr.strip())
    return sorted(str(path.relative_to(folder)) for path in Path(folder).glob("*/*/*"))


def baseline_commands(stages, folder):
    """Deals the stages out by size, so that neither process waits for the other."""
    by_size = sorted(stages, key=lambda stage: Path(folder, stage).stat().st_size)
    return [["glslangValidator", *by_size[side::2]] for side in (0, 1)]


def use_two_cores():
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])


def measure(tool, pack, runs, check_arguments):
    with tempfile.TemporaryDirectory() as folder:
        stages = emit_stages(tool, pack, folder)
        halves = baseline_commands(stages, folder)
        ours, baseline, peaks = [], [], []
        for _ in range(runs):
            baseline.append(run_side_by_side(halves, folder)[0])
            check = [tool, "check", pack, "--no-cache", *check_arguments]
            seconds, peak = run_side_by_side([check], worst_status=1)
            ours.append(seconds)
            peaks.append(peak)
    return len(stages), statistics.median(ours), statistics.median(baseline), max(peaks)


def parse_check_arguments(name, description):
    parser = argparse.ArgumentParser(prog=name, description=description)
    parser.add_argument("tool", help=argparse.SUPPRESS)
    parser.add_argument("packs", metavar="PACK", nargs="+")
    parser.add_argument("--runs", type=int, default=5, help="runs to take the median of")
    parser.add_argument("--with", dest="extra", default="", help="more arguments for `check`")
    return parser.parse_args()


def main():
    arguments = parse_check_arguments("./dev bench", __doc__)

    use_two_cores()
    check_arguments = ["-j", "2", *arguments.extra.split()]
    print(f"{'pack':28} {'stages':>6} {'check':>9} {'baseline':>9} {'ratio':>7} {'memory':>8}")
    ratios = []
    for pack in arguments.packs:
        stages, ours, baseline, peak = measure(arguments.tool, pack, arguments.runs, check_arguments)
        ratios.append(baseline / ours)
        name = Path(pack).resolve().name
        print(f"{name:28} {stages:6} {ours:7.3f} s {baseline:7.3f} s {ratios[-1]:6.2f}x {peak:5.0f} MB")
    print(f"geometric mean of the ratios: {statistics.geometric_mean(ratios):.2f}x")


if __name__ == "__main__":
    main()
