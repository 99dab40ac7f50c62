"""Times the playground's steps under node and natively, in turns, on one thread. ./dev bench --web runs it."""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = {
    "native": [ROOT / "build/release/bin/playground"],
    "node": [ROOT / "cmake/cross/run.sh", "web", ROOT / "build/web/bin/playground.html"],
}
RATE = 120
SECONDS = 180
ROUNDS = 7
TARGET = 1.5


def script():
    """The demo's own volley, and then a shot every second."""
    shots = (f"{second}.1 down space\n{second}.2 up space\n" for second in range(6, SECONDS))
    return (ROOT / "demos/playground/volley.txt").read_text() + "".join(shots)


def microseconds_of_steps(program, folder):
    """From the run's own trace, so that starting the program is left out."""
    flags = ["--headless", "--threads", "1", "--steps", str(SECONDS * RATE), "--input", folder / "input.txt"]
    subprocess.run([*program, *flags, "--trace", folder / "trace.json"], check=True, capture_output=True)
    return [event["dur"] for event in json.loads((folder / "trace.json").read_text())["traceEvents"] if event["name"] == "simulate"]


def main():
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "input.txt").write_text(script())
        rounds = [[microseconds_of_steps(program, Path(folder)) for program in PROGRAMS.values()] for _ in range(ROUNDS)]
    # Every run has the same steps, so each step's median leaves out what else the machine was doing.
    native, node = ([statistics.median(times) for times in zip(*runs)] for runs in zip(*rounds))
    for name, steps in [(f"All {SECONDS} s", None), ("The first 10 s, in which node is still compiling", 10 * RATE)]:
        here, there = statistics.mean(native[:steps]), statistics.mean(node[:steps])
        verdict = "" if steps else f" (at most {TARGET}×: {'met' if there <= TARGET * here else 'MISSED'})"
        print(f"{name}: a step takes {here:.0f} µs natively and {there:.0f} µs under node, {there / here:.2f}×{verdict}")
    return 0 if sum(node) <= TARGET * sum(native) else 1


if __name__ == "__main__":
    sys.exit(main())
