"""Times the language server from keystroke to diagnostics. docs/editors.md gives the method."""

import argparse
import itertools
import json
import random
import re
import statistics
import subprocess
import time
from collections import Counter
from pathlib import Path

from check import use_two_cores

FILES = 5
LONGEST_GAP = 0.25
EDITS_PER_FULL_CHECK = 10


def children_of(pid):
    return subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True).stdout.split()


class Editor:
    def __init__(self, tool, arguments):
        self.process = subprocess.Popen(
            [tool, "lsp", *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.numbers = itertools.count(1)
        self.diagnostics = {}
        self.ask("initialize", {"capabilities": {}})

    def tell(self, method, parameters, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters, **more})
        self.process.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.process.stdin.flush()

    def wait_for(self, is_wanted):
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(int(header.split(b":")[1])))
            if message.get("method") == "textDocument/publishDiagnostics":
                self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
            if is_wanted(message):
                return message
        raise SystemExit("the server has ended")

    def ask(self, method, parameters=None):
        number = next(self.numbers)
        self.tell(method, parameters or {}, id=number)
        return self.wait_for(lambda message: message.get("id") == number)["result"]

    def open(self, uri, text):
        document = {"uri": uri, "languageId": "glsl", "version": 0, "text": text}
        self.tell("textDocument/didOpen", {"textDocument": document})

    def edit(self, uri, text):
        """Returns once diagnostics for this very text have come."""
        document = {"uri": uri, "version": next(self.numbers)}
        self.tell("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        self.wait_for(lambda message: message.get("params", {}).get("version") == document["version"])

    def errors(self, uri):
        return sorted(
            (each["range"]["start"]["line"], each["range"]["start"]["character"], each.get("code"))
            for each in self.diagnostics[uri]
            if each["severity"] == 1
        )

    def memory(self):
        """Of the server and the process that it checks in."""
        own = self.process.pid
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in [own, *children_of(own)])
        return sum(int(re.search(r"VmRSS:\s*(\d+)", status)[1]) for status in statuses) * 1024 / 1e6

    def quit(self):
        self.ask("shutdown")
        self.tell("exit", {})
        self.process.wait()


def most_included(shaders):
    """Each file, with the number of stage files that reach it, most first."""
    includes = {}

    def reached_from(file):
        if file not in includes:
            includes[file] = set()
            for name in re.findall(r'^\s*#include\s+"(.*)"', file.read_text(errors="replace"), re.M):
                target = (shaders / name[1:] if name[0] == "/" else file.parent / name).resolve()
                if target.is_file():
                    includes[file] |= {target} | reached_from(target)
        return includes[file]

    counts = Counter(file for stage in shaders.rglob("*.[vfgc]sh") for file in reached_from(stage))
    return sorted(counts.items(), key=lambda each: (-each[1], each[0]))


def find_sites(editor, shaders):
    """In the most included files, a place where the full check sees an error: before a `return` if
    there is such a one, or else at the end."""
    for file, stages in most_included(shaders):
        uri, text = file.as_uri(), file.read_text() + "\n"
        editor.open(uri, text)
        returns = [match.end() for match in re.finditer(r"[;{]\n(?=\s*return\b)", text)]
        for at in *returns, len(text):
            head, tail = text[:at], text[at:]
            editor.edit(uri, f"{head}float t = missing;\n{tail}")
            editor.ask("shaderpack/settle")
            is_compiled = (head.count("\n"), 10, "undeclared-name") in editor.errors(uri)
            editor.edit(uri, text)
            if is_compiled:
                print(f"  {file.relative_to(shaders)}, in {stages} stage files")
                yield uri, head, tail
                break


def keystrokes(sites):
    """Types a faulty line, mends it and deletes it, at each site and at the end of each file. Then
    types a macro that nothing uses, which has the server search every stage for one that does."""
    for number in itertools.count():
        uri, head, tail = sites[number % len(sites)]
        if number % 2:
            head, tail = head + tail, ""
        start, name = f"float t{number} = ", f"m{number}"
        lines = [(start + name)[:length] for length in range(len(start + name) + 1)]
        lines += [f"{start}{name[:length]};" for length in range(len(name), -1, -1)]
        lines += [f"{start}1;", f"{start}1.;", f"{start}1.5;", f"#define M{number}", ""]
        yield from ((uri, f"{head}{line}\n{tail}") for line in lines)


def measure(tool, pack, edits, server_arguments):
    print(Path(pack).resolve().name)
    editor = Editor(tool, server_arguments)
    sites = list(itertools.islice(find_sites(editor, Path(pack, "shaders").resolve()), FILES))
    if not sites:
        raise SystemExit("no included file has a function that a program uses")
    editor.ask("shaderpack/settle")
    chance = random.Random(1)
    first, full, memory, agreed, with_errors = [], [], [], 0, 0
    for count, (uri, text) in enumerate(itertools.islice(keystrokes(sites), edits), 1):
        start = time.perf_counter()
        editor.edit(uri, text)
        first.append(1000 * (time.perf_counter() - start))
        if count % EDITS_PER_FULL_CHECK:
            # Many keystrokes then land in the middle of a full check.
            time.sleep(chance.uniform(0, LONGEST_GAP))
            continue
        early = editor.errors(uri)
        editor.ask("shaderpack/settle")
        full.append(1000 * (time.perf_counter() - start))
        agreed += early == editor.errors(uri)
        with_errors += bool(editor.errors(uri))
        memory.append(editor.memory())
    editor.quit()

    for name, times in ("first diagnostics", first), ("full check", full):
        print(f"  {name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
    print(f"  both gave the same errors in {agreed} of {len(full)}, of which {with_errors} had any")
    fifth = max(1, len(memory) // 5)
    medians = [statistics.median(memory[at:at + fifth]) for at in range(0, len(memory), fifth)]
    print(f"  memory by fifth of {edits} edits: {', '.join(f'{each:.0f}' for each in medians)} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the shaderpack binary")
    parser.add_argument("packs", metavar="PACK", nargs="+")
    parser.add_argument("--edits", type=int, default=1000)
    parser.add_argument("--with", dest="extra", default="", help="more arguments for `lsp`")
    arguments = parser.parse_args()
    use_two_cores()
    for pack in arguments.packs:
        measure(arguments.tool, pack, arguments.edits, arguments.extra.split())


if __name__ == "__main__":
    main()
