"""Counts the distinct stages that become SPIR-V which spirv-val passes, and gives the others' causes."""

import argparse
import functools
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from check import emit_stages


def compile_spirv(tool, pack, folder, *selection):
    command = [tool, "compile", pack, "--emit", "spirv", "-o", folder, *selection]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        raise SystemExit(done.stderr.strip())


@functools.cache
def validator_complaint(module):
    command = ["spirv-val", "--target-env", "vulkan1.1", "-"]
    done = subprocess.run(command, input=module, capture_output=True)
    return f"spirv-val: {done.stderr.decode().splitlines()[0]}" if done.returncode else None


def cause_of_failure(module):
    """None for a module that was written and is valid."""
    if module.exists():
        return validator_complaint(module.read_bytes())
    programs = json.loads((module.parent / "manifest.json").read_text())["programs"]
    name = module.name.split(".")[0]
    notes = [note for each in programs if each["name"] == name for note in each.get("notes", [])]
    return notes[0] if notes else "an error that `check` reports"


def measure(tool, pack):
    """Returns how many distinct stages had each cause of failure, with None for success."""
    with tempfile.TemporaryDirectory() as glsl, tempfile.TemporaryDirectory() as spirv:
        compile_spirv(tool, pack, spirv)
        causes = {}
        for stage in emit_stages(tool, pack, glsl):
            key = Path(stage).suffix, Path(glsl, stage).read_bytes()
            causes[key] = causes.get(key) or cause_of_failure(Path(spirv, f"{stage}.spv"))
    return Counter(causes.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the shaderpack binary")
    parser.add_argument("packs", metavar="PACK", nargs="+")
    arguments = parser.parse_args()

    total = Counter()
    for pack in arguments.packs:
        counts = measure(arguments.tool, pack)
        total += counts
        print(f"{Path(pack).resolve().name:28} {counts[None]:5} of {counts.total():5}", flush=True)
        for cause, count in counts.items():
            if cause:
                print(f"    {count}: {cause}")
    print(f"{'all':28} {total[None]:5} of {total.total():5}  {total[None] / total.total():.2%}")


if __name__ == "__main__":
    main()
