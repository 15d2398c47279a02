"""Times `render` on llvmpipe, and the share of it that is the renderer's own work."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path


def measure(tool, pack, render_arguments):
    """Returns the frames drawn, the wall time and the part of it not spent on the pack's programs."""
    with tempfile.TemporaryDirectory() as folder:
        command = [tool, "render", pack, "--software", "--format", "json", *render_arguments]
        start = time.perf_counter()
        run = subprocess.run([*command, "-o", Path(folder, "out.png")], capture_output=True, text=True)
        wall = time.perf_counter() - start
    if run.returncode != 0:
        raise SystemExit(run.stdout + run.stderr)
    render = json.loads(run.stdout)["renders"][0]
    return render["frames"], wall, wall - render["seconds"]["passes"] - render["seconds"]["compile"]


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to `render`.")
    parser.add_argument("tool")
    parser.add_argument("packs", nargs="+")
    parser.add_argument("--runs", type=int, default=3)
    arguments, render_arguments = parser.parse_known_args()
    print("| Pack | Frames | Command to PNG | Renderer's own work |\n|---|---|---|---|")
    for pack in arguments.packs:
        runs = [measure(arguments.tool, pack, render_arguments) for _ in range(arguments.runs)]
        frames, wall, own = (statistics.median(column) for column in zip(*runs))
        print(f"| {Path(pack).name} | {frames:g} | {wall:.2f} s | {own:.2f} s ({own / wall:.0%}) |")


if __name__ == "__main__":
    main()
