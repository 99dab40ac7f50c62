"""scripts/libm_symbols.py finds the system's maths in an object file, however it got there."""

import os
import subprocess
import tempfile
import unittest

import libm_symbols

COMPILER = os.environ.get("CXX", "c++")


def calls_in(expression):
    with tempfile.NamedTemporaryFile(suffix=".o") as file:
        source = f"#include <cmath>\n#include <complex>\ndouble f(float x) {{ return {expression}; }}"
        subprocess.run([COMPILER, "-c", "-xc++", "-", "-o", file.name], input=source, text=True, check=True)
        return libm_symbols.inexact_calls(COMPILER, file.name), libm_symbols.main(COMPILER, file.name)


class Symbols(unittest.TestCase):
    def test_exact_functions_pass(self):
        self.assertEqual(calls_in("std::sqrt(x) + std::fmod(x, 3.0) + std::lround(x) + std::ldexp(x, 2)"), ([], 0))

    def test_the_others_are_named(self):
        self.assertEqual(calls_in("std::sin(x) + cbrt(x) + std::hypot(x, x)"), (["cbrt", "hypotf", "sinf"], 1))

    def test_a_call_inside_a_header_is_found(self):
        self.assertEqual(calls_in("std::polar(1.0f, x).real()"), (["cosf", "sinf"], 1))


if __name__ == "__main__":
    unittest.main()
