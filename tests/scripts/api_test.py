"""What scripts/api.py writes for a small release builds against that release, and against no change that breaks it."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import api

HEADER = """namespace tactus {
enum class Side { left, right, top = 7 };
struct Range {
  bool open = false;
  float low = 0;
  float high = 1;
  friend bool operator==(const Range&, const Range&) = default;
};
class Dial {
 public:
  explicit Dial(Range range = {});
  virtual void turn(float angle);
  int ticks(int each = 1) const;
  template <class T> T read();
 private:
  int secret();
};
}"""


class Pins(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.release, cls.folder = Path(scratch.name) / "release", Path(scratch.name) / "compat/api"
        cls.header = cls.release / "core/include/dial.h"
        for folder in (cls.header.parent, cls.folder, cls.release / "docs"):
            folder.mkdir(parents=True)
        cls.header.write_text(HEADER)
        api.main("write", cls.release, cls.folder)

    def builds_with(self, old, new):
        self.assertIn(old, HEADER)
        self.header.write_text(HEADER.replace(old, new))
        command = [os.environ.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", f"-I{api.ROOT}", f"-I{self.header.parent}"]
        result = subprocess.run([*command, self.folder / "core.cc"], capture_output=True)
        self.header.write_text(HEADER)
        return result.returncode == 0

    def test_additions_at_the_end_build(self):
        for old, new in [
            ("high = 1;", "high = 1; float step = 0;"),
            ("top = 7", "top = 7, bottom"),
            ("int each = 1", "int each = 1, bool all = true"),
            ("secret", "hidden"),
        ]:
            self.assertTrue(self.builds_with(old, new), new)

    def test_breaking_changes_do_not(self):
        for old, new in [
            ("float high", "float middle = 0; float high"),
            ("float low", "bool shut = false; float low"),
            ("bool open", "bool shut = false; bool open"),
            ("float low = 0;\n  float high = 1;", "float high = 1; float low = 0;"),
            ("float high", "double high"),
            ("left, right", "left, middle, right"),
            ("top = 7", "top"),
            ("each = 1) const", "each) const"),
            ("each = 1) const", "each = 1)"),
            ("int ticks", "long ticks"),
            ("range = {}", "range"),
            ("float angle", "float angle, int times = 1"),
            ("friend bool operator==(const Range&, const Range&) = default;", ""),
        ]:
            self.assertFalse(self.builds_with(old, new), f"{old} to {new}")

    def test_the_check_names_what_is_left_out(self):
        (self.release / "docs/command-line.md").write_text("| `--fast`, `--fast-start` | Hurries. |")
        by_hand = self.folder.parent / "by_hand.cc"
        by_hand.write_text('"--fast-start"; // read')
        self.assertEqual(list(api.faults_of(self.release, self.folder)), ["nothing uses --fast", "nothing uses read"])
        by_hand.write_text('"--fast", "--fast-start", dial.read<int>()')
        self.assertEqual(list(api.faults_of(self.release, self.folder)), [])
        self.header.write_text(HEADER.replace(" private:", "void press();"))
        self.assertIn("is not what the release's headers give", next(api.faults_of(self.release, self.folder)))
        self.header.write_text(HEADER)


if __name__ == "__main__":
    if not (shutil.which("clang++") and shutil.which("clang-format")):
        print("skipped: it needs clang++ and clang-format")
        sys.exit(77)
    unittest.main()
