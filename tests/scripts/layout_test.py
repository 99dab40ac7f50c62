"""Each rule of scripts/layout.py refuses what it should, in a small tree made for the purpose."""

import tempfile
import unittest
from pathlib import Path

import layout

SOUND = {
    "low/include/tactus/low/api.h": "#include <vector>",
    "low/internal/lent.h": "#include <tactus/low/api.h>",
    "low/src/a/own.h": '#include "low/internal/lent.h"',
    "low/src/a/leaf.h": "",
    "low/src/b/user.h": '#include "low/src/a/own.h"',
    "high/src/top.cc": '#include "low/internal/lent.h"',
    "high/src/gltf/file.h": "",
    "physics/src/bullet/vectors.h": "#include <LinearMath/btVector3.h>",
    "physics/src/bullet/hull.h": "",
    "physics/src/bullet/hull.cc": '#include "vectors.h"',
    "physics/src/shapes/shape.cc": '#include "physics/src/bullet/hull.h"',
    "render/src/gpu/device.h": "#include <glad/gl.h>",
    "tests/low/rig.h": '#include "low/src/a/own.h"',
    "tests/gltf/file_test.cc": '#include "high/src/gltf/file.h"',
    "tests/fuzz/gltf_fuzzer.cc": '#include "high/src/gltf/file.h"',
    "tests/bench/peer.cc": "#include <btBulletDynamicsCommon.h>",
}


def faults_with(files):
    with tempfile.TemporaryDirectory() as root:
        for name, text in (SOUND | files).items():
            (Path(root) / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(root) / name).write_text(text + "\n")
        return layout.faults_of(root)


class Layout(unittest.TestCase):
    def refuses(self, files, reason):
        with self.subTest(files):
            self.assertIn(reason, "\n".join(faults_with(files)))

    def test_a_sound_tree_passes(self):
        self.assertEqual(faults_with({}), [])

    def test_a_folder_with_no_library_fails(self):
        with tempfile.TemporaryDirectory() as root:
            self.assertIn("no library", layout.faults_of(root)[0])

    def test_another_librarys_src_is_refused_by_any_spelling(self):
        for line in [
            '#include "low/src/a/own.h"',
            "#include <low/src/a/own.h>",
            '#include "../../low/src/a/own.h"',
            '#include "./low/internal/..//src/a/own.h"',
            "#include <tactus/../../src/a/own.h>",
            '  #  include"low/src/a/own.h"  // why not',
            '/* so */ #include /* and so */ \\\n "low/src/a/own.h"',
            'char quote = \'"\'; auto glob = "/*";\n#include "low/src/a/own.h"\n/* */',
        ]:
            self.refuses({"high/src/top.cc": line}, "high/src/top.cc: includes low/src/a/own.h, of another")
        self.refuses({"high/src/top.cc": "#include SOME_HEADER"}, "cannot be checked")

    def test_compiler_extensions_stay_in_their_headers(self):
        for line in ["[[gnu::flatten]] void f();", "__builtin_prefetch(p);", "#pragma GCC unroll 4", "#include <cxxabi.h>"]:
            self.refuses({"high/src/top.cc": line}, "which not every compiler has")
            self.assertEqual(faults_with({"core/src/a.cc": "", "core/internal/compiler/hints.h": line}), [])

    def test_comments_and_strings_include_nothing(self):
        line = '#include "low/src/a/own.h"'
        self.assertEqual(faults_with({"high/src/top.cc": f'// {line}\n/*\n{line}\n*/ auto s = R"(\n{line}\n)";'}), [])

    def test_tests_see_only_their_own_librarys_src(self):
        for file in ["tests/high/a_test.cc", "tests/gltf/a_test.cc", "tests/fuzz/gltf_fuzzer.cc", "demos/one/main.cc"]:
            self.refuses({file: '#include "low/src/a/own.h"'}, f"{file}: includes low/src/a/own.h")
        self.refuses({"tests/high/a_test.cc": '#include "tests/low/rig.h"'}, "a_test.cc: includes low/src/a/own.h")

    def test_headers_include_nothing_more_private_than_themselves(self):
        for file in ["low/internal/new.h", "low/include/tactus/low/new.h"]:
            self.refuses({file: '#include "low/src/a/leaf.h"'}, "which is in src/")
        for file in ["low/include/tactus/low/new.h", "demos/one/main.cc"]:
            self.refuses({file: '#include "low/internal/lent.h"'}, "not installed")

    def test_a_cycle_of_files_is_refused(self):
        self.refuses({"low/src/a/x.h": '#include "y.h"', "low/src/a/y.h": '#include "x.h"'}, "a cycle of includes")

    def test_a_cycle_of_folders_is_refused_at_any_depth(self):
        for file in ["low/src/a/x.cc", "low/src/a/deep/x.cc"]:
            self.refuses({file: '#include "low/src/b/user.h"'}, "a cycle of folders")
        down_and_up = {"low/src/a/x.cc": '#include "deep/y.h"', "low/src/a/deep/y.h": '#include "../leaf.h"'}
        self.refuses(down_and_up, "a cycle of folders")
        self.refuses({"high/internal/up.h": "", "low/src/a/x.cc": '#include "high/internal/up.h"'}, "high -> low")

    def test_a_folder_holds_25_files(self):
        self.assertEqual(faults_with({f"tests/high/{n}.cc": "" for n in range(25)}), [])
        self.refuses({f"tests/high/{n}.cc": "" for n in range(26)}, "tests/high: has 26")

    def test_bullet_stays_in_its_folder(self):
        for name in ["btBulletDynamicsCommon.h", "bullet/LinearMath/btScalar.h", "BulletCollision/x.h", "hacdHACD.h"]:
            self.refuses({"physics/src/shapes/x.cc": f"#include <{name}>"}, "the Bullet header")
        self.refuses({"physics/src/shapes/x.cc": '#include "../bullet/vectors.h"'}, "through physics/src/bullet")

    def test_graphics_stay_out_of_what_a_server_builds(self):
        for name in ["GL/gl.h", "EGL/egl.h", "GLFW/glfw3.h", "imgui.h"]:
            self.refuses({"low/include/tactus/low/new.h": f"#include <{name}>"}, "the graphics header")
        self.refuses({"render/src/assets/x.cc": '#include "render/src/gpu/device.h"'}, "through render/src/gpu")

    def test_only_drawing_uses_the_systems_maths(self):
        for name in ["std::sin", "::exp", "powf", "std::log10", "__builtin_cosf", "glm::angleAxis", "glm::rotate"]:
            self.refuses({"low/src/a/x.cc": f"float y = {name}(1);"}, f"uses {name},")
        sound = "std::sqrt(tactus::sin(x)); std::rotate(a, b, c); std::tangent; config.log; // std::sin"
        self.assertEqual(faults_with({"low/src/a/x.cc": sound, "render/src/gpu/x.cc": "std::sin(x)"}), [])


if __name__ == "__main__":
    unittest.main()
