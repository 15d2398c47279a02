"""Runs `check --fix` on a copy of each pack, and says what it mended and what else changed.
docs/fixing.md gives the method."""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

CATALOGUE = Path(__file__).resolve().parents[2] / "compiler/findings/catalogue"
# The rules whose findings say nothing of the picture.
UNSEEN = [page.stem for page in CATALOGUE.glob("*.md") if re.search("^harms: (menu|nothing)", page.read_text(), re.M)]
SECONDS_FOR_SWEEP = 10


class Copy:
    def __init__(self, tool, original, folder):
        self.tool, self.folder, self.pack = tool, folder, folder / "pack"
        shutil.copytree(original, self.pack, ignore=shutil.ignore_patterns(".git"))

    def run(self, command, *flags, seconds=None):
        return subprocess.run([self.tool, command, self.pack, *flags], capture_output=True, timeout=seconds)

    def findings(self, *flags, seconds=None):
        return json.loads(self.run("check", "--format", "json", *flags, seconds=seconds).stdout)["diagnostics"]

    def errors(self, *flags, seconds=None):
        """With the other places of each cause, since any of them can become its first."""
        found = [each for each in self.findings(*flags, seconds=seconds) if each["severity"] == "error"]
        return {(place["file"], place["message"]) for each in found for place in [each, *each.get("also", [])]}

    def files(self):
        return contents(self.pack, "*")

    def what_is_drawn(self):
        """The GLSL that the driver gets at the defaults, and the ID maps."""
        out = self.folder / "glsl"
        shutil.rmtree(out, ignore_errors=True)
        self.run("compile", "--profile", "default", "-o", out)
        stages = {name: text for name, text in contents(out, "*").items() if name.suffix != ".json"}
        maps = contents(self.pack, "*.properties")
        return stages, {name: text for name, text in maps.items() if name.name != "shaders.properties"}

    def picture(self):
        out = self.folder / "picture.png"
        out.unlink(missing_ok=True)
        self.run("render", "--size", "160x90", "--frames", "2", "--unchecked", "-o", out)
        return out.read_bytes() if out.exists() else None


def contents(folder, pattern):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob(pattern) if file.is_file()}


def widest_errors(copy):
    """A sweep tries more than a plain `--fix` does. Returns the flags that it had time for too."""
    try:
        return ["--sweep"], copy.errors("--sweep", seconds=SECONDS_FOR_SWEEP)
    except subprocess.TimeoutExpired:
        return [], copy.errors()


def rules_of(findings):
    return Counter(each["rule"] for each in findings if each["severity"] != "note")


def measure(tool, original, folder, draws):
    before, safe, unsafe, unseen = (Copy(tool, original, folder / name) for name in "abcd")
    found, files = rules_of(before.findings()), before.files()
    counts = Counter(packs=1, findings=found.total())
    width = errors = None
    for kind, copy, flags in (("safe", safe, ["--fix"]), ("unsafe", unsafe, ["--fix", "--unsafe-fixes"])):
        counts[f"left by {kind}"] = rules_of(copy.findings(*flags)).total()
        once = copy.files()
        if once == files:
            continue
        copy.findings(*flags)
        if errors is None:
            width, errors = widest_errors(before)
            counts["swept"] = bool(width)
        added = copy.errors(*width) - errors
        counts[f"changed by {kind}"] = 1
        counts[f"changed again by {kind}"] = copy.files() != once
        counts[f"errors added by {kind}"] = len(added)
        for error in added:
            print(f"  {kind} adds", *error)
    if counts["changed by safe"]:
        unseen.findings("--fix", "--select", ",".join(UNSEEN))
        drawn, mended = before.what_is_drawn(), safe.what_is_drawn()
        counts["code changed by a fix for the menu"] = unseen.what_is_drawn() != drawn
        counts["code changed"] = mended[0] != drawn[0]
        counts["ID maps changed"] = mended[1] != drawn[1]
        if draws and counts["code changed"]:
            old, new = before.picture(), safe.picture()
            counts["not drawn" if old is None else "same picture" if old == new else "other picture"] = 1
    print(original.name, dict(+counts), dict(found - rules_of(safe.findings())), flush=True)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the shaderpack binary")
    parser.add_argument("packs", metavar="PACK", nargs="+", type=Path)
    parser.add_argument("--draw", action="store_true", help="compare pictures where the GLSL changed")
    arguments = parser.parse_args()
    total = Counter()
    for original in arguments.packs:
        with tempfile.TemporaryDirectory() as folder:
            total.update(measure(arguments.tool, original, Path(folder), arguments.draw))
    for name, count in total.items():
        print(f"{name}: {int(count)}")


if __name__ == "__main__":
    main()
