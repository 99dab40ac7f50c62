"""The Qt demo on X11, and a window on Wayland: python3 desktops_test.py BUILD FOLDER_OF_GLFW_FOR_WAYLAND."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

BUILD, WAYLAND_GLFW = Path(sys.argv.pop(1)), sys.argv.pop(1)


@contextlib.contextmanager
def started(words, **options):
    with subprocess.Popen(words, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def awaited(look):
    for _ in range(1200):
        if found := look():
            return found
        time.sleep(0.05)
    raise TimeoutError


class Desktops(unittest.TestCase):
    def setUp(self):
        words = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"]
        self.display = {"DISPLAY": ":" + self.enterContext(started(words, stdout=subprocess.PIPE)).stdout.readline().strip()}

    def test_qts_own_buttons_pause_and_step_and_keys_reach_the_app(self):
        environment = self.display | {"PATH": os.environ["PATH"]}
        self.enterContext(started([BUILD / "bin/qt"], env=environment, stderr=subprocess.DEVNULL))

        def xdotool(*words):
            return subprocess.run(["xdotool", *map(str, words)], env=environment, capture_output=True, text=True).stdout.strip()

        def paused_at():
            found = re.search(r"Step (\d+), (\d+) bodies", xdotool("getwindowname", window))
            return found and tuple(map(int, found.groups()))

        def click(x, y):
            xdotool("mousemove", "--window", window, x, y, "click", 1)

        window = awaited(lambda: xdotool("search", "--name", "Tactus in Qt"))
        xdotool("windowfocus", "--sync", window)
        click(60, 22)
        step, bodies = awaited(paused_at)
        click(500, 300)
        xdotool("key", "space")
        click(60, 52)
        awaited(lambda: paused_at() == (step + 1, bodies + 20))
        click(60, 82)
        awaited(lambda: paused_at() == (step, bodies))

    def test_on_wayland_a_hidden_window_runs_on_and_heeds_sigterm(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "config").write_text("xwayland disable\n")
        environment = {"XDG_RUNTIME_DIR": str(folder), "PATH": os.environ["PATH"]}
        # It refuses to run as root.
        user = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.geteuid() == 0 else {}
        folder.chmod(0o777)
        # Inside X11 it has a pointer, which GLFW 3.3 cannot do without.
        nested = self.display | {"WLR_BACKENDS": "x11", "WLR_RENDERER": "pixman"}
        self.enterContext(started(["sway", "-c", folder / "config"], env=environment | nested, stderr=subprocess.DEVNULL, **user))
        control = awaited(lambda: next(folder.glob("sway-ipc*"), None))
        environment |= {"WAYLAND_DISPLAY": awaited(lambda: next(folder.glob("wayland-?"), None)).name, "LD_LIBRARY_PATH": WAYLAND_GLFW}
        probe = self.enterContext(started([BUILD / "tests/bin/probe", "--report"], env=environment, stdout=subprocess.PIPE))
        signal.alarm(120)

        def after_frames(count):
            return [json.loads(probe.stdout.readline()) for _ in range(count)][-1]

        def tell(command):
            subprocess.run(["swaymsg", "-s", control, command], check=True, capture_output=True)

        after_frames(10)
        tell("output * scale 2")
        self.assertLess(after_frames(60)["width"], 700, "it is measured in the points of a screen that has become dense")
        tell("workspace elsewhere")
        hidden = after_frames(10)
        self.assertGreater(after_frames(200)["step"], hidden["step"] + 100)
        probe.terminate()
        probe.communicate()
        self.assertEqual(probe.returncode, 0)
        signal.alarm(0)


if __name__ == "__main__":
    unittest.main()
