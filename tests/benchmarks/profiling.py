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
from pathlib import Path

SIZE = "1280x720"


def ask(tool, command, pack, *flags, environment=None):
    words = [tool, command, pack, "--format=json", *flags]
    run = subprocess.run(words, capture_output=True, text=True, env=environment)
    # `cost` has a report even where SPIR-V cannot express a program.
    if run.returncode != 0 and (command != "cost" or not run.stdout):
        raise RuntimeError(f"{command} {pack}: {run.stdout[:400]}{run.stderr[:400]}")
    return json.loads(run.stdout)


def clock(tool, pack, *flags):
    """Returns the milliseconds of each pass, for each render that the flags ask for."""
    with tempfile.TemporaryDirectory() as folder:
        report = ask(tool, "render", pack, "--unchecked", f"--size={SIZE}", "--frames=12", *flags,
                     "-o", Path(folder, "out.png"))
    return [{each["pass"]: each["ms"] for each in render["passes"]} for render in report["renders"]]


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
    """The milliseconds of each pass, by profile. A compute program is timed together with the pass of its name."""
    result = {}
    for name in profiles:
        report = ask(tool, "cost", pack, f"--profile={name}", "--dimension=overworld", f"--resolution={SIZE}",
                     "--target=iris-nvidia")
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
            names = ["default"] + [each["name"] for each in ask(arguments.tool, "options", pack)["profiles"]]
            kept[pack.name] = dict(zip(names, clock(arguments.tool, pack, *(f"--profile={name}" for name in names))))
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


def stub(text, function, number):
    """The text with an early return, of a value that the driver cannot know, for when STUB is `number`."""
    lines = text.splitlines(keepends=True)
    before, rest = "".join(lines[:function["line"] - 1]), "".join(lines[function["line"] - 1:])
    head = re.match(rf"\s*(void|float|vec[234])\s+{function['name']}\s*\(([^{{]*)\{{", rest)
    # An `out` parameter would be left undefined.
    if not head or re.search(r"\bout\b", head[2]):
        return None
    value = "" if head[1] == "void" else f"{head[1]}(0.5 + stub_zero)"
    return (f"{before}#ifndef STUB\n#define STUB 0 // [0 1 2 3 4 5 6 7 8 9]\n#endif\n"
            f"#if STUB == {number}\nuniform float stub_zero;\n#endif\n"
            f"{head[0]}\n#if STUB == {number}\nreturn {value};\n#endif\n{rest[head.end():]}")


def add_stubs(pack, report, count):
    """Changes the pack, and returns the dearest functions that could be given a stub."""
    def text_of(function):
        return (pack / function["file"]).read_text(errors="replace")

    chosen = [each for each in report["functions"]
              if each["file"] and each["name"] != "main" and stub(text_of(each), each, 0)][:count]
    for number, function in sorted(enumerate(chosen, 1), key=lambda each: -each[1]["line"]):
        (pack / function["file"]).write_text(stub(text_of(function), function, number))
    return chosen


def stubs(arguments):
    print("| Pack | Function | Share | With inputs | Saved by a stub | Ratio |\n|---|---|---|---|---|---|")
    for pack in arguments.packs:
        with tempfile.TemporaryDirectory() as folder:
            report = ask(arguments.tool, "profile", pack)
            copy = shutil.copytree(pack / "shaders", Path(folder, "shaders")).parent
            functions = add_stubs(copy, report, arguments.functions)
            numbers = ",".join(map(str, range(len(functions) + 1)))
            usual, *stubbed = clock(arguments.tool, copy, f"--vary=STUB={numbers}")
        for function, passes in zip(functions, stubbed):
            # Later passes get other values, so their times say nothing of this function.
            saved = sum(usual[name] - passes.get(name, 0) for name in function["passes"]) / sum(usual.values())
            share = function["with_inputs_ms"] / report["frame"]["ms"]
            print(f"| {pack.name} | `{function['name']}` | {function['share']:.1%} | {share:.1%} | {saved:.1%} "
                  f"| {share / saved if saved else math.inf:.2f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="./dev bench profiling", description=__doc__)
    parser.add_argument("tool", help=argparse.SUPPRESS)
    jobs = {"speed": speed, "predict": predict, "stubs": stubs}
    parser.add_argument("job", choices=jobs)
    parser.add_argument("packs", metavar="PACK", nargs="+", type=lambda path: Path(path).resolve())
    parser.add_argument("--times", type=Path, help="predict: keep the clock's times in this file, and reuse them")
    parser.add_argument("--compute-speed", type=float, default=1,
                        help="predict: how much faster this GPU runs compute passes than fragments")
    parser.add_argument("--functions", type=int, choices=range(1, 10), default=4,
                        help="stubs: how many of each pack's dearest")
    arguments = parser.parse_args()
    jobs[arguments.job](arguments)


if __name__ == "__main__":
    main()
