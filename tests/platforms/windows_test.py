"""Runs the demos of a build for Windows under Wine: python3 windows_test.py BUILD."""

import json
import os
import signal
import struct
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv.pop(1)).resolve()


def command(name, *words):
    return [SOURCE / "cmake/cross/run.sh", "windows", BUILD / f"bin/{name}.exe", *words]


class Programs(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_in_folder(self, words, status=0):
        done = subprocess.run(words, cwd=self.folder, capture_output=True, timeout=300)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_paths_in_any_script_are_written_read_and_named(self):
        (self.folder / "球 é").mkdir()
        (self.folder / "ввод.txt").write_text("0.1 down space\r\n")
        # These two are the same once they are narrowed.
        files = ["--record", "球 é/一.x", "--save", "球 é/二.x"]
        first = self.run_in_folder(command("bounce", "--headless", "--steps", "40", "--input", "ввод.txt", *files, "--stats", "-"))
        self.assertEqual(sorted(os.listdir(self.folder / "球 é")), ["一.x", "二.x"])
        self.assertNotIn(b"\r", first.stdout)
        for again in (["--replay", "球 é/一.x"], ["--load", "球 é/二.x", "--steps", "0"]):
            done = self.run_in_folder(command("bounce", "--headless", *again, "--stats=-"))
            self.assertEqual(json.loads(done.stdout)["state_hash"], json.loads(first.stdout)["state_hash"])
        # So are these, and the first is so already.
        self.run_in_folder(command("bounce", "--headless", "--steps", "1", "--stats", "gra", "--save", "grą"))
        self.assertEqual(json.loads((self.folder / "gra").read_text())["step"], 1)
        self.assertIn("нет 🎲.glb", self.run_in_folder(command("tactus", "info", "нет 🎲.glb"), 1).stderr.decode())

    def test_files_are_replaced_whole_or_not_at_all(self):
        save = self.folder / "game.save"
        save.write_text("old")
        flags = ["--headless", "--save", "game.save", "--record", "end.tactus", "--record-last", "1"]
        self.run_in_folder(command("bounce", *flags, "--steps", "900"))
        whole = save.read_bytes()
        self.run_in_folder(command("bounce", "--headless", "--replay", "end.tactus"))
        self.run_in_folder(command("bounce", "--headless", "--load", "end.tactus", "--save", "game.save"), 1)
        self.assertEqual(save.read_bytes(), whole)
        self.assertEqual(sorted(os.listdir(self.folder)), ["end.tactus", "game.save"])

    def test_ctrl_c_ends_the_run_and_its_files_are_written(self):
        flags = ["--headless", "--record", "run.tactus"]
        with subprocess.Popen(command("bounce", *flags, "--stats", "s.json"), cwd=self.folder) as running:
            try:
                recording = self.folder / "run.tactus"
                while running.poll() is None and not (recording.exists() and recording.stat().st_size > 5000):
                    time.sleep(0.05)
                second = self.run_in_folder(command("bounce", *flags, "--steps", "1"), 1)
                self.assertIn(b"another run is recording to it", second.stderr)
                running.send_signal(signal.SIGINT)
                self.assertEqual(running.wait(120), 0)
            finally:
                running.kill()
        facts = json.loads(self.run_in_folder(command("tactus", "info", "run.tactus", "--json")).stdout)
        self.assertEqual((facts["complete"], facts["steps"]), (True, json.loads((self.folder / "s.json").read_text())["step"]))

    def test_a_picture_is_drawn_headless_and_in_a_window(self):
        flags = ["--size", "320x200", "--paused", "--frames", "3", "--screenshot"]
        for way in (["a.png", "--headless"], ["b.png"]):
            self.run_in_folder(["xvfb-run", "-a", *command("bounce", *flags, *way)])
        picture = (self.folder / "a.png").read_bytes()
        self.assertEqual(struct.unpack(">II", picture[16:24]), (320, 200))
        self.assertGreater(len(picture), 3000, "a blank picture is smaller")
        self.assertEqual(picture, (self.folder / "b.png").read_bytes())

    def test_what_is_left_out_says_so(self):
        self.assertIn(b"has no ENet", self.run_in_folder(command("bounce", "--headless", "--host", "7777"), 1).stderr)
        self.assertIn(b"only for Linux", self.run_in_folder(command("bounce", "--watch"), 2).stderr)


if __name__ == "__main__":
    unittest.main()
