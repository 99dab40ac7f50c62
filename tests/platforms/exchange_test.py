"""Passes recordings and saves among the builds for this system, the browser, Arm and Windows, in every direction.

./dev check-all platforms builds them and runs this.
"""

import itertools
import json
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
SUFFIXES = {"release": "", "web": ".html", "arm": "", "windows": ".exe"}
VOLLEY = ["--input", SOURCE / "demos/playground/volley.txt"]
# Each program's flags, and the steps before and after its save.
RUNS = {
    "determinism": ([], 130, 30),
    "playground": (VOLLEY, 240, 60),
    "rope": (["--input", SOURCE / "demos/rope/whole_course.txt"], 500, 200),
    "derby": ([], 1500, 300),
    "lab": (VOLLEY, 200, 100),
    "rollback": ([], 200, 100),
}


def run(target, name, *words):
    emulator = [] if target == "release" else [SOURCE / "cmake/cross/run.sh", target]
    program = SOURCE / "build" / target / "bin" / (name + SUFFIXES[target])
    return subprocess.run([*emulator, program, "--headless", "--stats", "-", *map(str, words)], capture_output=True, text=True, timeout=900)


class Exchange(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def hash_after(self, *arguments):
        done = run(*arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn("Bullet", done.stderr)
        return json.loads(done.stdout)["state_hash"]

    def test_each_replays_the_recordings_and_goes_on_from_the_saves_of_the_others(self):
        for name, (flags, before, after) in RUNS.items():
            at_save = self.hash_after("release", name, *flags, "--steps", before)
            at_end = self.hash_after("release", name, *flags, "--steps", before + after)
            for target in SUFFIXES:
                files = ["--record", self.folder / f"{target}.tactus", "--save", self.folder / f"{target}.save"]
                with self.subTest(f"{name} on {target}"):
                    self.assertEqual(self.hash_after(target, name, *flags, "--steps", before, *files), at_save)
            for writer, reader in itertools.permutations(SUFFIXES, 2):
                with self.subTest(f"{name} from {writer} to {reader}"):
                    self.assertEqual(self.hash_after(reader, name, "--replay", self.folder / f"{writer}.tactus"), at_save)
                    save = ["--load", self.folder / f"{writer}.save", "--steps", after]
                    self.assertEqual(self.hash_after(reader, name, *flags, *save), at_end)

    def test_on_bullet_a_replay_agrees_or_names_the_cause(self):
        for target in SUFFIXES:
            done = run(target, "playground", *VOLLEY, "--engine", "bullet", "--steps", 240, "--record", self.folder / target)
            self.assertEqual(done.returncode, 0, done.stderr)
        for writer, reader in itertools.permutations(SUFFIXES, 2):
            done = run(reader, "playground", "--replay", self.folder / writer)
            print(f"on Bullet, from {writer} to {reader}: {'agrees' if done.returncode == 0 else 'differs'}")
            with self.subTest(f"from {writer} to {reader}"):
                # Debian's Bullet for Arm has fused multiply-adds.
                if done.returncode != 0 or "arm" in (writer, reader):
                    self.assertEqual(done.returncode, 3, done.stderr)
                    self.assertIn("The likely cause: it was made with a Bullet that computes differently", done.stderr)


if __name__ == "__main__":
    unittest.main()
