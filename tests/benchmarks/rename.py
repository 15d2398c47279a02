"""Renames random names through the language server, compares the SPIR-V, and times the editor's
requests. docs/editors.md gives the method."""

import argparse
import hashlib
import random
import re
import shutil
import statistics
import struct
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from urllib.parse import unquote, urlparse

from check import use_two_cores
from lsp import Editor

REQUESTS = (
    "hover definition references completion signatureHelp documentHighlight documentSymbol "
    "documentColor prepareRename"
).split()
# OpSourceContinued to OpLine, and OpModuleProcessed: names and other notes, which a driver ignores.
NOTES = {2, 3, 4, 5, 6, 7, 8, 330}
COMMENT = re.compile(r'//[^\n]*|/\*.*?\*/|"[^"\n]*"', re.S)


def read(file):
    return file.read_bytes().decode(errors="surrogateescape")


def instructions(module):
    words = struct.unpack(f"<{len(module) // 4}I", module)
    at = 5
    while at < len(words):
        count = words[at] >> 16
        if words[at] & 0xFFFF not in NOTES:
            yield words[at:at + count]
        at += count


def compiled(tool, pack, scratch):
    """A digest for each stage of each profile."""
    shutil.rmtree(scratch, ignore_errors=True)
    subprocess.run([tool, "compile", pack, "--emit", "spirv", "-o", scratch], capture_output=True)
    digests, known = {}, {}
    for file in scratch.rglob("*.spv"):
        module = file.read_bytes()
        if module not in known:
            known[module] = hashlib.sha256(repr(list(instructions(module))).encode()).digest()
        digests[file.relative_to(scratch)] = known[module]
    return digests


def random_place(chance, files):
    """A name in the code: first a file, then one of its distinct words, so that rare ones come up."""
    while True:
        file = chance.choice(files)
        text = read(file)
        code = COMMENT.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)
        words = {match[0]: match.start() for match in re.finditer(r"(?<![#\w])[A-Za-z_]\w*", code)}
        if words and text.isascii():
            word = chance.choice(sorted(words))
            at = words[word]
            return file, text, word, {"line": text.count("\n", 0, at), "character": at - text.rfind("\n", 0, at) - 1}


def apply(changes):
    for uri, edits in changes.items():
        file = Path(unquote(urlparse(uri).path))
        lines = read(file).split("\n")
        for edit in sorted(edits, key=lambda each: -each["range"]["start"]["character"]):
            start, end = edit["range"]["start"], edit["range"]["end"]
            line = lines[start["line"]]
            lines[start["line"]] = line[:start["character"]] + edit["newText"] + line[end["character"]:]
        file.write_bytes("\n".join(lines).encode(errors="surrogateescape"))


def rename_at_random(tool, pack, count, seed):
    editor = Editor(tool, [])
    chance = random.Random(seed)
    files = sorted(file for file in pack.rglob("*") if re.fullmatch(r"\.(glsl|inc|[vfgc]sh)", file.suffix))
    files = [file for file in files if file.stat().st_size > 500]
    times, refusals, done, places = defaultdict(list), Counter(), 0, 0

    def timed(label, method, parameters):
        number = next(editor.numbers)
        start = time.perf_counter()
        editor.tell(method, parameters, id=number)
        answer = editor.wait_for(lambda message: message.get("id") == number)
        times[label].append(1000 * (time.perf_counter() - start))
        return answer

    while done < count:
        file, text, word, position = random_place(chance, files)
        document = {"textDocument": {"uri": file.as_uri()}}
        editor.open(file.as_uri(), text)
        editor.tell("textDocument/didSave", document)
        where = {**document, "position": position, "context": {"includeDeclaration": True}}
        for request in chance.sample(REQUESTS, len(REQUESTS)):
            timed(request, f"textDocument/{request}", where)
        timed("workspace/symbol", "workspace/symbol", {"query": word[:4]})
        answer = timed("rename", "textDocument/rename", {**where, "newName": f"{word.rstrip('_')}R{done}"})
        if "error" in answer:
            refusals[re.sub("`[^`]*`", "X", answer["error"]["message"])] += 1
        else:
            apply(answer["result"]["changes"])
            places += sum(map(len, answer["result"]["changes"].values()))
            done += 1
        editor.tell("textDocument/didClose", document)
    editor.quit()
    print(f"  {done} names renamed in {places} places; refused: {dict(refusals)}")
    for label, each in sorted(times.items()):
        print(f"  {label}: median {statistics.median(each):.1f} ms, worst {max(each):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the shaderpack binary")
    parser.add_argument("packs", metavar="PACK", nargs="+")
    parser.add_argument("--names", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="leave the renamed copies in this folder")
    arguments = parser.parse_args()
    use_two_cores()
    for original in map(Path, arguments.packs):
        print(original.resolve().name)
        with tempfile.TemporaryDirectory() as folder:
            pack, scratch = (arguments.keep or Path(folder)) / original.resolve().name, Path(folder, "spirv")
            shutil.copytree(original, pack, ignore=shutil.ignore_patterns(".git"))
            before = compiled(arguments.tool, pack, scratch)
            rename_at_random(arguments.tool, pack, arguments.names, arguments.seed)
            after = compiled(arguments.tool, pack, scratch)
            changed = sorted(str(stage) for stage in {*before, *after} if before.get(stage) != after.get(stage))
            print(f"  {len(changed)} of {len(before)} stages differ", *changed[:5])


if __name__ == "__main__":
    main()
