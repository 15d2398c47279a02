"""Compares packs with their baked forms, from outside the tool. docs/baking.md gives the method."""

import argparse
import functools
import json
import posixpath
import re
import subprocess
import tempfile
import zipfile
from pathlib import Path

from spirv_coverage import compile_spirv

PROGRAM = re.compile(
    r"shaders/([^/]+/)?(gbuffers_\w+|dh_\w+|shadow\w*|final\w*"
    r"|(setup|begin|prepare|deferred|composite)\d*(_[a-z])?)\.([vfgc]sh|tcs|tes)"
)
DIRECTIVE = re.compile(
    r"^\s*(const\s+\w+\s+(?:colortex|shadow|gaux|workGroups|noiseTex|sunPath|\w+Halflife)\w*\s*=[^;]*);"
    r"|((?:DRAWBUFFERS|RENDERTARGETS):[\d, ]*)",
    re.MULTILINE,
)


def pasted_bytes(archive, programs):
    """The text of some programs with every include pasted in, which is what Iris preprocesses."""

    @functools.cache
    def size(path):
        text = archive.read(path)
        total = len(text)
        for name in re.findall(rb'^\s*#include\s+"?([^"\r\n]+)', text, re.MULTILINE):
            name = name.decode()
            start = "shaders" if name.startswith("/") else posixpath.dirname(path)
            total += size(posixpath.normpath(f"{start}/{name}"))
        return total

    return sum(map(size, programs))


def zipped_bytes(archive):
    """Of `shaders/` alone. Each entry has two headers, of 76 bytes in all, that repeat its name."""
    entries = [each for each in archive.infolist() if each.filename.startswith("shaders/")]
    return sum(each.compress_size + 76 + 2 * len(each.filename) for each in entries)


def modules_and_directives(tool, pack, folder, *selection):
    """Both by dimension and stage."""
    compile_spirv(tool, pack, folder, *selection)
    command = [tool, "compile", pack, "--emit", "preprocessed", "-o", folder, *selection]
    subprocess.run(command, capture_output=True)
    modules, directives = {}, {}
    for path in Path(folder).glob("*/*/*"):
        key = path.parent.name, path.name
        if path.suffix == ".spv":
            modules[key] = path.read_bytes()
        elif path.suffix in (".frag", ".comp"):
            found = DIRECTIVE.findall(path.read_text(errors="replace"))
            directives[key] = ["".join("".join(each).split()) for each in found]
    return modules, directives


def current_profile(tool, pack):
    """The one that a new player sees, or else the first."""
    listed = subprocess.run([tool, "options", pack, "--format", "json"], capture_output=True)
    profiles = sorted(json.loads(listed.stdout)["profiles"], key=lambda each: not each["current"])
    return profiles[0]["name"] if profiles else "default"


def compare(tool, pack, profile, target, folder):
    """Returns a line for the table, and whether the two are the same."""
    baked, source = f"{folder}/baked.zip", f"{folder}/source.zip"
    selection = ["--profile", profile, "--target", target]
    command = [tool, "build", pack, "--bake", *selection, "-o", baked]
    built = subprocess.run(command, capture_output=True)
    if built.returncode:
        return f"not baked: {built.stderr.decode().splitlines()[-1]}", False
    before = modules_and_directives(tool, pack, f"{folder}/a", *selection)
    after = modules_and_directives(tool, baked, f"{folder}/b", "--target", target)
    differing = sum(a.get(key) != b.get(key) for a, b in zip(before, after) for key in {*a, *b})

    with zipfile.ZipFile(source, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in Path(pack, "shaders").rglob("*"):
            if path.is_file():
                archive.write(path, path.relative_to(pack))
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(baked) as new:
        # Disabled programs are left out on both sides, since Iris does not paste them.
        programs = list(filter(PROGRAM.fullmatch, new.namelist()))
        text = [pasted_bytes(each, programs) / 1e6 for each in (old, new)]
        zipped = zipped_bytes(new) / zipped_bytes(old)
    line = (
        f"{len(before[0]):7} {differing:6} {text[0]:7.1f} MB {text[1]:5.1f} MB"
        f" {text[0] / text[1]:5.1f}x {zipped:5.0%}"
    )
    return line, differing == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the shaderpack binary")
    parser.add_argument("packs", metavar="FOLDER", nargs="+")
    parser.add_argument("--profile", help="by default the one that each pack starts in")
    parser.add_argument("--target", default="iris")
    arguments = parser.parse_args()

    print(f"{'pack':28} {'profile':10} modules differ {'pasted':>10} {'baked':>8}  ratio   zip")
    all_same = True
    for pack in arguments.packs:
        profile = arguments.profile or current_profile(arguments.tool, pack)
        with tempfile.TemporaryDirectory() as folder:
            line, is_same = compare(arguments.tool, pack, profile, arguments.target, folder)
        all_same &= is_same
        print(f"{Path(pack).resolve().name:28} {profile:10} {line}", flush=True)
    raise SystemExit(0 if all_same else 1)


if __name__ == "__main__":
    main()
