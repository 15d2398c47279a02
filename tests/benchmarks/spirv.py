"""Times `compile --emit spirv` against three processes a stage. docs/spirv.md gives the method."""

import argparse
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from check import emit_stages, run_side_by_side, use_two_cores


def run_per_stage(folder, stage):
    """Returns whether the stage got through all three tools."""
    plain, optimized = f"{stage}.spv", f"{stage}.opt.spv"
    commands = [
        ["glslangValidator", "-G", "--aml", "--amb", stage, "-o", plain],
        ["spirv-opt", "-O", plain, "-o", optimized],
        ["spirv-val", optimized],
    ]
    return all(subprocess.run(c, cwd=folder, capture_output=True).returncode == 0 for c in commands)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the shaderpack binary")
    parser.add_argument("packs", metavar="PACK", nargs="+")
    arguments = parser.parse_args()

    use_two_cores()
    print(f"{'pack':28} {'stages':>6} {'compile':>9} {'baseline':>9} {'ratio':>7}  baseline failed on")
    for pack in arguments.packs:
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as output:
            stages = emit_stages(arguments.tool, pack, folder)
            start = time.perf_counter()
            with ThreadPoolExecutor(2) as pool:
                passed = sum(pool.map(lambda stage: run_per_stage(folder, stage), stages))
            baseline = time.perf_counter() - start
            command = [arguments.tool, "compile", pack, "--emit", "spirv", "-o", output]
            ours, _ = run_side_by_side([[*command, "--no-cache", "-j", "2"]])
        name = Path(pack).resolve().name
        print(
            f"{name:28} {len(stages):6} {ours:7.2f} s {baseline:7.2f} s {baseline / ours:6.1f}x"
            f"  {len(stages) - passed}"
        )


if __name__ == "__main__":
    main()
