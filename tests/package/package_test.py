"""What a project outside Tactus gets from an installed copy. CTest runs it, and names the build in TACTUS_BUILD."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["TACTUS_BUILD"])
SERVER = Path(__file__).parent / "server"
# What CMake finds when their packages are not installed. The semicolon keeps it from searching again.
NO_GRAPHICS = ["-DTACTUS_LIBRARY_glfw=glfw-NOTFOUND;", "-DTACTUS_LIBRARY_imgui=imgui-NOTFOUND;"]


class Installed(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.prefix, self.tree = Path(scratch.name) / "prefix", Path(scratch.name) / "tree"
        self.expect(0, "cmake", "--install", BUILD, "--prefix", self.prefix)

    def expect(self, status, *command):
        """Runs a command, and returns what it said, on one line."""
        result = subprocess.run(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(result.returncode, status, result.stdout)
        return " ".join(result.stdout.split())

    def configure(self, status, *options):
        return self.expect(status, "cmake", "-S", SERVER, "-B", self.tree, f"-DCMAKE_PREFIX_PATH={self.prefix}", *options)


class Versions(Installed):
    def test_this_release_serves_for_itself_and_older_ones(self):
        for request in ["0.1", "0.1.0", "0.2", os.environ["TACTUS_VERSION"], ""]:
            self.configure(0, f"-DREQUEST={request}")
        self.assertIn('requested version "99.0"', self.configure(1, "-DREQUEST=99.0"))

    def test_later_releases_will_serve_for_0_1(self):
        (self.prefix / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(Old NONE)\nfind_package(Tactus 0.1 REQUIRED)\n"
            'message("got ${Tactus_VERSION}")'
        )
        for version in ["0.10.0", "1.0.0", "2.3.4"]:
            later = BUILD / "tests/package/later" / version
            self.assertIn(f"got {version}", self.expect(0, "cmake", "-S", self.prefix, "-B", self.tree, f"-DTactus_DIR={later}"))


class Headless(Installed):
    def test_a_server_includes_and_links_no_graphics(self):
        self.assertIn("Tactus has no graphics here", self.configure(0, *NO_GRAPHICS, "-DCMAKE_CXX_FLAGS=-H"))
        log = self.expect(0, "cmake", "--build", self.tree, "--verbose")
        self.assertRegex(log, r"tactus/tactus\.h.*libtactus_headless")
        self.assertEqual(re.findall(r"/(?:E?GL|GLFW|glad)/\S*|/imgui\S*|lib(?:E?GL|glfw|imgui|X11|tactus_gpu)\S*", log), [])

        server = self.tree / "server"
        self.expect(0, server)
        self.assertRegex(self.expect(0, server, "--headless", "--steps", "7", "--stats", "-"), r'"step": ?7\b')
        picture = self.tree / "picture.png"
        for flags in [["--steps", "1"], ["--headless", "--steps", "1", "--screenshot", picture]]:
            self.assertIn("cannot open a window or draw", self.expect(2, server, *flags))
        self.assertFalse(picture.exists())

    def test_only_public_headers_are_installed(self):
        headers = [path.relative_to(self.prefix) for path in self.prefix.rglob("*.h")]
        root = Path(__file__).parents[2]
        public = [Path(*path.relative_to(root).parts[1:]) for path in root.glob("*/include/**/*.h")]
        self.assertIn(Path("include/tactus/tactus.h"), headers)
        self.assertEqual(sorted(headers), sorted(public))


class Graphics(Installed):
    def test_every_target_of_0_1_is_there(self):
        self.configure(0, "-DLINK=" + ";".join(f"Tactus::{name}" for name in "tactus app render runner scene physics core".split()))

    def test_asking_for_graphics_that_are_missing_names_their_packages(self):
        for option in ["-DLINK=Tactus::tactus", "-DLINK=Tactus::app", "-DREQUEST=0.2;COMPONENTS;graphics"]:
            error = self.configure(1, *NO_GRAPHICS, "-DLINK=Tactus::headless", option).partition("CMake Error")[2]
            self.assertIn("sudo apt install libglfw3-dev libimgui-dev", error)


if __name__ == "__main__":
    unittest.main()
