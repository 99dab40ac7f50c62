"""Fails if built code calls a function of the system's maths library whose bits IEEE 754 leaves open.

    python3 scripts/libm_symbols.py COMPILER LIBRARY_OR_OBJECT...

It reads undefined symbols, so it also sees calls made inside GLM or the standard library.
"""

import re
import subprocess
import sys

# Each of these has only one right answer.
EXACT = re.compile(
    r"(sqrt|fabs|copysign|floor|ceil|trunc|l?l?round|l?l?rint|nearbyint|fmod|remainder|modf|fma|fmin|fmax|fdim"
    r"|ldexp|scalbn|frexp|ilogb|logb|nextafter|(__)?(isnan|isinf|finite|fpclassify|signbit))f?"
)


def output_of(*command):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def symbols(*arguments):
    return {line.split("@")[0] for line in output_of("nm", "--format=just-symbols", *arguments).splitlines()}


def inexact_calls(compiler, file):
    libm = output_of(compiler, "-print-file-name=libm.so.6").strip()
    called = symbols("--undefined-only", file) & symbols("--dynamic", "--defined-only", libm)
    return sorted(name for name in called if not EXACT.fullmatch(name))


def main(compiler, *files):
    faults = {file: calls for file in files if (calls := inexact_calls(compiler, file))}
    for file, calls in faults.items():
        print(f"{file} calls {', '.join(calls)}, whose bits differ between systems: use <tactus/core/elementary.h>")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
