"""Holds `cost` and `profile` to a GPU's clock, and times `profile`."""

import argparse
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SIZE = "1280x720"


def ask(tool, command, pack, *flags, environment=None):
    run = subprocess.run([tool, command, pack, "--format=json", *flags], capture_output=True, text=True, env=environment)
    if run.returncode != 0:
        raise RuntimeError(f"{command} {pack}: {run.stdout[:400]}{run.stderr[:400]}")
    return json.loads(run.stdout)


def clock(tool, pack, profiles=("default",), size=SIZE, frames=12):
    """Returns the milliseconds of each pass, by profile."""
    with tempfile.TemporaryDirectory() as folder:
        flags = [f"--profile={name}" for name in profiles] + [f"--size={size}", f"--frames={frames}"]
        report = ask(tool, "render", pack, "--unchecked", *flags, "-o", Path(folder, "out.png"))
    return {name: {each["pass"]: each["ms"] for each in render["passes"]}
            for name, render in zip(profiles, report["renders"])}


def speed(arguments):
    print("| Pack | Command | Driver's cache | Time | Driver |\n|---|---|---|---|---|")
    for pack in arguments.packs:
        with tempfile.TemporaryDirectory() as cache:
            environment = {**os.environ, "MESA_SHADER_CACHE_DIR": cache, "__GL_SHADER_DISK_CACHE_PATH": cache}
            for state, flags in ("empty", []), ("warm", []), ("cold for its trials", ["--options"]):
                start = time.perf_counter()
                report = ask(arguments.tool, "profile", pack, *flags, environment=environment)
                print(f"| {pack.name} | `{' '.join(['profile', *flags])}` | {state} "
                      f"| {time.perf_counter() - start:.1f} s | {report['driver']} |", flush=True)


def ranks(values):
    order = sorted(values)
    return [order.index(value) + (order.count(value) - 1) / 2 for value in values]


def estimates(tool, pack, profiles, compute_speed):
    """As `clock`. A compute program is timed together with the pass of its name."""
    result = {}
    for name in profiles:
        report = ask(tool, "cost", pack, f"--profile={name}", "--dimension=overworld", f"--resolution={SIZE}")
        passes = result[name] = {}
        for each in report["profiles"][0]["dimensions"][0]["passes"]:
            own = each["name"].removesuffix(".csh")
            passes[own] = passes.get(own, 0) + each["estimate"]["ms"] / (1 if own == each["name"] else compute_speed)
    return result


def misordered(measured, predicted):
    """The pairs of profiles in the wrong order, among those that the clock puts over 3% apart."""
    real, guess = ({name: sum(passes.values()) for name, passes in each.items()} for each in (measured, predicted))
    return [(a, b) for a in real for b in real if real[a] * 1.03 < real[b] and guess[a] >= guess[b]]


def predict(arguments):
    kept = json.loads(arguments.times.read_text()) if arguments.times and arguments.times.exists() else {}
    print("| Pack | Passes | Rank correlation | Dearest pass | Predicted | Frame, predicted over measured "
          "| Profiles in order |\n|---|---|---|---|---|---|---|")
    correlations = []
    for pack in arguments.packs:
        if pack.name not in kept:
            profiles = [each["name"] for each in ask(arguments.tool, "options", pack)["profiles"]]
            kept[pack.name] = clock(arguments.tool, pack, ["default", *profiles])
            if arguments.times:
                arguments.times.write_text(json.dumps(kept))
        measured = kept[pack.name]
        predicted = estimates(arguments.tool, pack, measured, arguments.compute_speed)
        # The clock also times the game's own programs, where the pack has none.
        real = {name: ms for name, ms in measured["default"].items() if name in predicted["default"]}
        guess = {name: predicted["default"][name] for name in real}
        correlations.append(statistics.correlation(ranks(list(real.values())), ranks(list(guess.values()))))
        wrong = ", ".join(f"{a} and {b}" for a, b in misordered(measured, predicted))
        order = f"not {wrong}" if wrong else f"all {len(measured) - 1}" if len(measured) > 1 else "has none"
        print(f"| {pack.name} | {len(real)} | {correlations[-1]:.2f} | {max(real, key=real.get)} "
              f"| {max(guess, key=guess.get)} | {sum(guess.values()) / sum(real.values()):.2f} | {order} |", flush=True)
    print(f"\nMedian rank correlation: {statistics.median(correlations):.3f}")


def stubbed_text(pack, function):
    """The function's file with an early return of a value that the driver cannot know, or None."""
    lines = (pack / function["file"]).read_text(errors="replace").splitlines(keepends=True)
    before, rest = "".join(lines[:function["line"] - 1]), "".join(lines[function["line"] - 1:])
    head = re.match(rf"\s*(void|float|vec[234])\s+{function['name']}\s*\(([^{{]*)\{{", rest)
    # An `out` parameter would be left undefined.
    if not head or re.search(r"\bout\b", head[2]):
        return None
    value = "" if head[1] == "void" else f"{head[1]}(0.5 + stub_zero)"
    return f"{before}uniform float stub_zero; {head[0]} return {value}; {rest[head.end():]}"


def stubs(arguments):
    print("| Pack | Function | Share by `profile` | Saved by a stub | Ratio |\n|---|---|---|---|---|")
    for pack in arguments.packs:
        with tempfile.TemporaryDirectory() as folder:
            report = ask(arguments.tool, "profile", pack, f"--size={SIZE}")
            copies = []
            for function in report["functions"]:
                text = function["file"] and function["name"] != "main" and stubbed_text(pack, function)
                if text and len(copies) < arguments.functions:
                    copy = shutil.copytree(pack, Path(folder, str(len(copies))), ignore=shutil.ignore_patterns(".git"))
                    (copy / function["file"]).write_text(text)
                    copies.append((function, copy))
            with ThreadPoolExecutor() as pool:  # Only to fill the driver's cache.
                list(pool.map(lambda each: clock(arguments.tool, each[1], size="16x16", frames=1), copies))
            usual = {each["name"]: each["ms"] for each in report["passes"]}
            for function, copy in copies:
                passes = clock(arguments.tool, copy)["default"]
                # Later passes get other values, so their times say nothing of this function.
                saved = sum(usual[name] - passes.get(name, 0) for name in function["passes"]) / report["frame"]["ms"]
                print(f"| {pack.name} | `{function['name']}` | {function['share']:.1%} | {saved:.1%} "
                      f"| {function['share'] / saved if saved else math.inf:.2f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="./dev bench profiling", description=__doc__)
    parser.add_argument("tool", help=argparse.SUPPRESS)
    jobs = {"speed": speed, "predict": predict, "stubs": stubs}
    parser.add_argument("job", choices=jobs)
    parser.add_argument("packs", metavar="PACK", nargs="+", type=lambda path: Path(path).resolve())
    parser.add_argument("--times", type=Path, help="predict: keep the clock's times in this file, and reuse them")
    parser.add_argument("--compute-speed", type=float, default=1,
                        help="predict: how much faster this GPU runs compute passes than fragments")
    parser.add_argument("--functions", type=int, default=4, help="stubs: how many of each pack's dearest")
    arguments = parser.parse_args()
    jobs[arguments.job](arguments)


if __name__ == "__main__":
    main()
