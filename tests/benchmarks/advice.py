"""Prints a random sample of the warnings that `check` gives on some packs, to be labelled.
docs/fixing.md gives the method."""

import argparse
import json
import random
import subprocess
from collections import Counter
from pathlib import Path

WIDTH = 200


def warnings_of(tool, pack):
    run = subprocess.run([tool, "check", pack, "--format", "json"], capture_output=True)
    if run.returncode > 1:
        raise SystemExit(f"{pack}: {run.stderr.decode()}")
    return [each for each in json.loads(run.stdout)["diagnostics"] if each["severity"] == "warning"]


def show(number, pack, warning):
    print(f"{number}. {pack.name}/{warning['file']}:{warning['line']} [{warning['rule']}] {warning['message']}")
    lines = (pack / warning["file"]).read_bytes().splitlines()
    for line in lines[warning["line"] - 1:warning["line"]]:
        start = max(0, warning["column"] - WIDTH // 2)
        print("    |", line.decode(errors="replace")[start:start + WIDTH].strip())
    for field in "when", "help":
        if warning.get(field):
            print(f"    = {field}: {warning[field]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the shaderpack binary")
    parser.add_argument("packs", metavar="PACK", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    found = [(pack, each) for pack in sorted(arguments.packs) for each in warnings_of(arguments.tool, pack)]
    sample = random.Random(arguments.seed).sample(found, min(arguments.count, len(found)))
    sample.sort(key=lambda each: (each[1]["rule"], each[0]))
    for number, (pack, warning) in enumerate(sample, 1):
        show(number, pack, warning)
    print(f"{len(sample)} of {len(found)} warnings:", dict(Counter(each["rule"] for _, each in found).most_common()))


if __name__ == "__main__":
    main()
