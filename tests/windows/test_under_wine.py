"""Holds shaderpack.exe to the Linux program where the systems differ. `./dev windows test` runs it."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
LINUX = [BUILD / "bin/shaderpack"]
WINDOWS = ["wine", BUILD / "windows/bin/shaderpack.exe"]
PACK = "Päck 光影 🌅"


class UnderWine(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.pack = self.folder / PACK
        self.assertEqual(self.run_tool(WINDOWS, "init", PACK).returncode, 0)

    def run_tool(self, tool, *arguments, **options):
        return subprocess.run([*tool, *arguments], cwd=self.folder, capture_output=True, **options)

    def same_check(self, status, pack=PACK, *arguments):
        """Returns the output of `check`, which must be the same on both systems."""
        linux = self.run_tool(LINUX, "check", pack, "--no-cache", *arguments)
        windows = self.run_tool(WINDOWS, "check", pack, *arguments)
        self.assertEqual((windows.stdout, windows.stderr), (linux.stdout, linux.stderr))
        self.assertEqual((windows.returncode, linux.returncode), (status, status))
        return (windows.stdout + windows.stderr).decode()

    def append(self, name, text):
        with open(self.pack / "shaders" / name, "a", encoding="utf-8") as file:
            file.write(text)

    def test_every_format_names_a_non_ascii_include(self):
        self.append("lib/é光.glsl", "float bad = missing;\n")
        self.append("final.fsh", '#include "/lib/é光.glsl"\n')
        for form in ("text", "json", "sarif", "github"):
            self.assertIn("missing", self.same_check(1, PACK, "--format", form))

    def test_letter_case_of_an_include(self):
        self.append("final.fsh", '#include "/Lib/Fog.glsl"\n')
        self.assertIn("Fog.glsl", self.same_check(1))

    def test_letter_case_of_folders(self):
        (self.pack / "profiles").rename(self.pack / "Profiles")
        self.assertNotIn("3 profiles", self.same_check(0))
        (self.pack / "shaders").rename(self.pack / "Shaders")
        self.assertIn("lower case", self.same_check(2))

    def test_a_zip_replaces_the_old_one_and_matches_linux(self):
        (self.folder / "光.zip").write_text("PK old")
        self.assertEqual(self.run_tool(WINDOWS, "build", PACK, "-o", "光.zip").returncode, 0)
        self.run_tool(LINUX, "build", PACK, "-o", "a.zip", "--no-cache", check=True)
        self.assertEqual((self.folder / "光.zip").read_bytes(), (self.folder / "a.zip").read_bytes())
        self.assertCountEqual(os.listdir(self.folder), [PACK, "光.zip", "a.zip"])
        self.same_check(0, "光.zip")

    def test_build_leaves_out_what_links_reach_outside_the_pack(self):
        (self.folder / "private").mkdir()
        (self.folder / "private/secret.txt").write_text("secret")
        (self.pack / "shaders/folder").symlink_to(self.folder / "private")
        (self.pack / "shaders/file.txt").symlink_to(self.folder / "private/secret.txt")
        (self.pack / "shaders/loop").symlink_to(self.pack / "shaders")
        self.assertEqual(self.run_tool(WINDOWS, "build", PACK, "-o", "a.zip").returncode, 0)
        names = zipfile.ZipFile(self.folder / "a.zip").namelist()
        self.assertIn("shaders/final.fsh", names)
        self.assertEqual([name for name in names if name.endswith(".txt") or "loop" in name], [])

    def test_a_zip_with_names_that_are_not_utf8(self):
        with zipfile.ZipFile(self.folder / "a.zip", "w") as archive:
            archive.writestr("shaders/final.fsh", "#version 120\nvoid main() { missing; }\n")
            archive.writestr("shaders/@@.fsh", "")
            archive.writestr("profiles/@@.txt", "")
        data = (self.folder / "a.zip").read_bytes()
        (self.folder / "a.zip").write_bytes(data.replace(b"/@@.", b"/\xb9\xe2."))
        self.assertIn("not UTF-8", self.same_check(2, "a.zip", "--format", "json"))

    def test_a_zip_that_is_open_stays_as_it_was(self):
        (self.folder / "a.zip").write_text("PK old")
        shutil.move(self.pack, self.folder / "pack")
        exe = "Z:" + str(WINDOWS[1]).replace("/", "\\")
        run = self.run_tool(["wine", "cmd", "/c", exe], "build", "pack", "-o", "a.zip", "<", "a.zip")
        self.assertIn(b"cannot write a.zip", run.stderr)
        self.assertEqual((self.folder / "a.zip").read_text(), "PK old")
        self.assertCountEqual(os.listdir(self.folder), ["pack", "a.zip"])

    def test_build_spares_its_sources_in_any_letter_case(self):
        run = self.run_tool(WINDOWS, "build", PACK, "-o", f"{PACK.lower()}\\SHADERS\\a.zip")
        self.assertIn(b"is part of the pack itself", run.stderr)

    def test_a_network_share(self):
        server = Path(os.environ["WINEPREFIX"], "dosdevices/unc/server")
        server.mkdir(parents=True, exist_ok=True)
        (server / "share").symlink_to(self.folder)
        self.addCleanup((server / "share").unlink)
        self.run_tool(WINDOWS, "build", f"\\\\server\\share\\{PACK}\\", check=True)
        self.assertEqual(os.listdir(self.folder / "dist"), [f"{PACK}-0.1.0.zip"])

    def test_install_finds_the_game(self):
        (user,) = Path(os.environ["WINEPREFIX"], "drive_c/users").glob("*/AppData/Roaming")
        (user / ".minecraft").mkdir()
        self.addCleanup(shutil.rmtree, user / ".minecraft")
        for _ in range(2):
            self.run_tool(WINDOWS, "build", PACK, "--install", check=True)
        self.assertTrue((user / f".minecraft/shaderpacks/{PACK}-0.1.0.zip").is_file())

    def test_watch_sees_two_saves_in_one_second(self):
        file = self.pack / "shaders/lib/color.glsl"
        os.utime(file, (1e9, 1e9))
        with subprocess.Popen([*WINDOWS, "check", self.pack, "--watch"], stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE) as watch:
            try:
                self.assertIn(b"watching", watch.stderr.readline())
                os.utime(file, (1e9, 1e9 + 0.5))
                self.assertEqual(watch.stderr.readline(), b"\n")
                self.assertEqual(watch.stderr.readline(), b"changed: shaders/lib/color.glsl\n")
            finally:
                watch.kill()

    def test_the_preview_opens_follows_a_save_and_takes_keys(self):
        command = [*WINDOWS, "preview", PACK, "--scene", "empty", "--size", "640x400", "--format", "json"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as window:
            try:
                frames = map(json.loads, window.stdout)
                self.assertGreater(next(frames)["width"], 0)
                self.append("final.fsh", "float bad = missing;\n")
                self.assertTrue(any(frame["faulty"] for frame in frames))
                keys = "search --onlyvisible --name preview windowfocus --sync sleep 1 key --window 0 F3 F10"
                subprocess.run(["xdotool", *keys.split()], check=False)
                self.assertIn(b"saved", window.communicate(timeout=60)[1])
                self.assertEqual(window.returncode, 0)
            finally:
                window.kill()
        self.assertIn('extends = "empty"', (self.pack / "scenes/view.toml").read_text())

    def test_a_cached_result_is_the_same_until_a_file_changes(self):
        cache = Path(os.environ["WINEPREFIX"], "drive_c/users")
        before = set(cache.glob("*/AppData/Local/shaderpack/cache/*"))
        self.same_check(0)
        self.assertTrue(set(cache.glob("*/AppData/Local/shaderpack/cache/*")) - before)
        self.same_check(0)
        self.append("lib/color.glsl", "float bad = missing;\n")
        self.same_check(1)

    def test_lsp_keeps_its_bytes_and_reads_a_drive_in_a_uri(self):
        def send(message):
            body = json.dumps({"jsonrpc": "2.0", **message}, indent=1).replace("\n", "\r\n").encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()

        def receive():
            length = re.fullmatch(rb"Content-Length: (\d+)\r\n", server.stdout.readline())[1]
            self.assertEqual(server.stdout.readline(), b"\r\n")
            return json.loads(server.stdout.read(int(length)))

        file = self.pack / "shaders/lib/color.glsl"
        uri = file.as_uri().replace("file:///", "file:///z%3A/")
        document = {"uri": uri, "version": 1, "text": file.read_text() + "float bad = missing;\r\n"}
        server = self.enterContext(
            subprocess.Popen([*WINDOWS, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        send({"id": 1, "method": "initialize", "params": {"capabilities": {}}})
        self.assertIn("capabilities", receive()["result"])
        send({"method": "initialized", "params": {}})
        send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        while not (report := receive().get("params", {})).get("diagnostics"):
            pass
        self.assertEqual(report["uri"], uri)
        self.assertIn("`missing`", report["diagnostics"][0]["message"])
        send({"id": 2, "method": "shutdown"})
        send({"method": "exit"})
        server.communicate()
        self.assertEqual(server.returncode, 0)

    def test_drawing(self):
        self.run_tool(WINDOWS, "test", PACK, "--software", check=True)
        arguments = ["render", PACK, "--software", "--size", "320x180", "--format", "json"]
        run = self.run_tool(WINDOWS, *arguments, "-o", "光.png", check=True)
        self.assertEqual(len(json.loads(run.stdout)["renders"]), 1)
        self.run_tool(LINUX, *arguments, "-o", "a.png", check=True)
        self.assertEqual((self.folder / "光.png").read_bytes(), (self.folder / "a.png").read_bytes())


if __name__ == "__main__":
    unittest.main()
