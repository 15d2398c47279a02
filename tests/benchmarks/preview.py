"""Times the preview's real window, on a copy of each pack. It needs a display and xdotool."""

import argparse
import json
import os
import queue
import re
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

# The picture is then 1920x1080, and the first search result's slider is at this height.
WINDOW = "2352x1144"
SLIDER_Y = 150


class Window:
    """A running preview, and what it says of each frame once that is on the screen."""

    def __init__(self, tool, pack, arguments):
        self.started = time.perf_counter()
        command = [tool, "preview", pack, "--no-cache", "--format", "json", "--size", WINDOW, *arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.frames = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *problem):
        send("mousemove 100 100 key F10")
        try:
            self.process.wait(10)
        finally:
            self.process.kill()

    def listen(self):
        for line in self.process.stdout:
            self.frames.put({"at": time.perf_counter(), **json.loads(line)})
        self.frames.put(None)

    def next_frame(self, is_wanted=lambda frame: True, timeout=600):
        while (frame := self.frames.get(timeout=timeout)) and not is_wanted(frame):
            pass
        if not frame:
            raise SystemExit("the preview has ended")
        return frame

    def skip_frames(self):
        while not self.frames.empty():
            self.frames.get()

    def await_rest(self):
        """A compile is as silent as rest, but uses the processor."""
        before = -1
        while self.cpu_seconds() - before > 0.01:
            before = self.cpu_seconds()
            time.sleep(0.15)
        self.skip_frames()

    def save(self, file, text):
        """Returns the first frame that shows it, with the milliseconds until then."""
        self.skip_frames()
        start = time.perf_counter()
        file.write_bytes(text)
        frame = self.next_frame(lambda frame: frame["change"] == "files")
        return frame, 1000 * (frame["at"] - start)

    def megabytes(self):
        """Of the process, and of all that is on an NVIDIA GPU."""
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        query = ["nvidia-smi", "--query-gpu=memory.used", "--format=csv,noheader,nounits"]
        gpu = subprocess.check_output(query, text=True).strip() if shutil.which(query[0]) else "?"
        return f"{pages * os.sysconf('SC_PAGE_SIZE') >> 20} + {gpu}"

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def send(words):
    subprocess.run(["xdotool", *words.split()], check=True)


def edited(text):
    """A fragment stage with live code that no cache of the driver's has seen."""
    renamed = re.sub(rb"(#version.*\n)", rb"\1#define main authors_main\n", text, count=1)
    column = time.time_ns() % 1_000_000 + 10_000
    return renamed + b"\n#undef main\nvoid main() { authors_main(); if (gl_FragCoord.x == %d.5) discard; }\n" % column


def fragment_stages(pack):
    return sorted(pack.glob("shaders/world0/*.fsh")) or sorted(pack.glob("shaders/*.fsh"))


def time_frames(window):
    frames = [window.next_frame() for _ in range(140)][40:]
    submit, panels, whole = (median(frame["ms"][part] for frame in frames) for part in ("submit", "panels", "frame"))
    size = f"{frames[-1]['width']}x{frames[-1]['height']}"
    print(f"  a frame at {size}: {whole:.2f} ms; own work {submit:.2f} ms to submit, {panels:.2f} ms for the panels")


def time_saves(window, pack):
    times, loads = {}, []
    for file in fragment_stages(pack):
        frame, milliseconds = window.save(file, edited(file.read_bytes()))
        if frame["faulty"]:
            raise SystemExit(f"the edit broke {file}")
        if frame["links"]:
            times[file.stem] = milliseconds
        else:
            loads.append(milliseconds)
        window.next_frame()
    print("  ms by program: " + ", ".join(f"{name} {milliseconds:.0f}" for name, milliseconds in times.items()))
    slowest = max(times, key=times.get)
    print(
        f"  save to picture: median {median(times.values()):.0f} ms over {len(times)} passes, "
        f"{times[slowest]:.0f} ms for {slowest}; {median(loads or [0]):.0f} ms with nothing to compile"
    )


def time_sliders(window, pack, count):
    properties = (pack / "shaders/shaders.properties").read_text("latin-1").replace("\\\n", " ")
    names = " ".join(re.findall(r"^\s*sliders\s*=(.*)", properties, re.MULTILINE)[-1:]).split()
    at_once, others = [], []
    for name in names[:: len(names) // count + 1]:
        send(f"mousemove 100 100 key o sleep 0.1 type --delay 1 {name}")
        send(f"key Return mousemove 2100 {SLIDER_Y} mousedown 1 sleep {0.04 * len(name)}")
        window.await_rest()
        start = time.perf_counter()
        send(f"mousemove 2345 {SLIDER_Y}")
        try:
            frame = window.next_frame(timeout=5)
            (at_once if frame["change"] == "numbers" else others).append(1000 * (frame["at"] - start))
        except queue.Empty:
            print(f"  {name} did not move")
        send("mouseup 1 click 3")
        window.await_rest()
    print(
        f"  sliders: {len(at_once)} in the next frame, after a median of {median(at_once or [0]):.0f} ms; "
        f"{len(others)} after a load, {median(others or [0]):.0f} ms"
    )


def measure_pause(window):
    window.await_rest()
    before = window.cpu_seconds()
    time.sleep(3)
    print(f"  paused: {window.cpu_seconds() - before:.2f} s of CPU time in 3 s")


def measure_memory(window, pack, reloads):
    file = next(file for file in fragment_stages(pack) if file.stem == "final")
    text = file.read_bytes()
    for done in range(1, reloads + 1):
        window.save(file, edited(text))
        if done == 1 or done % (reloads // 5 or 1) == 0:
            print(f"  after {done} reloads: {window.megabytes()} MB in the process + on the GPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to `preview`.")
    parser.add_argument("tool")
    parser.add_argument("packs", nargs="+")
    parser.add_argument("--sliders", type=int, default=12, help="how many to drag")
    parser.add_argument("--reloads", type=int, default=0, help="measure only memory, over so many")
    arguments, rest = parser.parse_known_args()
    for original in arguments.packs:
        print(Path(original).name)
        with tempfile.TemporaryDirectory() as folder:
            pack = Path(shutil.copytree(Path(original, "shaders"), Path(folder, "pack/shaders")).parent)
            with Window(arguments.tool, pack, rest) as window:
                print(f"  first picture, with the cache as found: {window.next_frame()['at'] - window.started:.2f} s")
                if arguments.reloads:
                    send("mousemove 100 100 key p")
                    measure_memory(window, pack, arguments.reloads)
                    continue
            with Window(arguments.tool, pack, rest) as window:
                print(f"  first picture, with the cache warm: {window.next_frame()['at'] - window.started:.2f} s")
                time_frames(window)
                time_saves(window, pack)
                send("mousemove 100 100 key p")
                measure_pause(window)
                if arguments.sliders:
                    time_sliders(window, pack, arguments.sliders)


if __name__ == "__main__":
    main()
