"""Checks layout and formatting, then runs clang-tidy on each target's sources as one unit. Run it as ./dev lint.

A unit that passed is remembered by the content of everything that it reads, so only what changed is checked again.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import layout

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ["core", "physics", "render", "audio", "scene", "runner", "net", "app", "demos", "tests"]


def output_of(command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def generate_sources(tree):
    outputs = output_of(["ninja", "-C", tree, "-t", "targets", "rule", "CUSTOM_COMMAND"]).splitlines()
    sources = [name for name in outputs if name.endswith((".h", ".inc", ".c", ".cc"))]
    if sources:
        output_of(["ninja", "-C", tree, *sources])


def sources_of(unit):
    """The project's own files in a unit, which is either one of them or a list of includes made by CMake."""
    path = Path(unit["file"])
    if path.suffix == ".cxx":
        return [Path(name) for name in re.findall(r'#include "(.*)"', path.read_text())]
    return [path]


@functools.cache
def digest_of(path):
    return hashlib.sha256(Path(path).read_bytes().replace(bytes(ROOT), b"")).digest()


def fingerprint(unit, tool_version):
    command = shlex.split(unit["command"])
    at = command.index("-o")
    del command[at : at + 2]
    rule = subprocess.run([*command, "-M", "-w"], cwd=unit["directory"], text=True, capture_output=True)
    if rule.returncode != 0:
        return None  # clang-tidy will say what is wrong.
    total = hashlib.sha256((tool_version + unit["command"].replace(str(ROOT), "")).encode())
    for path in [__file__, ROOT / ".clang-tidy", *shlex.split(rule.stdout.replace("\\\n", " "))[1:]]:
        total.update(digest_of(Path(unit["directory"]) / path))
    return total.hexdigest()


def tidy(unit, tree, cache, tool_version):
    key = fingerprint(unit, tool_version)
    if key and (cache / key).exists():
        return True
    started = time.monotonic()
    ours = f"^{re.escape(str(ROOT))}/({'|'.join(FOLDERS)})/"
    command = ["clang-tidy", "--quiet", "-p", tree, f"--config-file={ROOT / '.clang-tidy'}", f"--header-filter={ours}"]
    result = subprocess.run([*command, unit["file"]], text=True, capture_output=True)
    target = re.search(r"CMakeFiles/([^/]+)\.dir", unit["command"])[1]
    passed = result.returncode == 0
    print(f"{target}: {'clean' if passed else 'FAILED'} ({time.monotonic() - started:.0f} s)", flush=True)
    if not passed:
        print(result.stdout, result.stderr, flush=True)
    elif key:
        (cache / key).touch()
    return passed


def windows_units(units):
    """The two files for Windows, each compiled as its POSIX neighbour is, but against MinGW's headers."""
    compiler = "x86_64-w64-mingw32-g++-posix"
    library = Path(output_of([compiler, "-print-file-name=include"]).strip()) / "c++"
    options = f"--target=x86_64-w64-mingw32 -nostdinc++ -isystem {library} -isystem {library}/x86_64-w64-mingw32 -idirafter /usr/include"
    for unit in units:
        if unit["file"].endswith("/posix.cc"):
            command = re.sub(r" -fPIC| -fsanitize=\S+", "", unit["command"]).replace("posix.cc", "windows.cc")
            yield unit | {"file": unit["file"].replace("posix.cc", "windows.cc"), "command": f"{command} {options}"}


def main(tree, cache, *chosen):
    folders = [ROOT / name for name in chosen or FOLDERS]
    for folder in folders:
        if chosen and not folder.is_dir():
            sys.exit(f"dev: there is no folder {folder}")

    files = [path for folder in folders for pattern in ("*.h", "*.cc") for path in folder.rglob(pattern)]
    passed = layout.main() == 0
    passed &= not files or subprocess.run(["clang-format", "--dry-run", "--Werror", *files]).returncode == 0
    if not chosen:
        scripts = ["dev", ".ci/run", *ROOT.glob("scripts/*.sh"), *ROOT.glob("cmake/cross/*.sh")]
        passed &= subprocess.run(["shellcheck", "-x", *scripts], cwd=ROOT).returncode == 0

    generate_sources(tree)
    units = json.loads((Path(tree) / "compile_commands.json").read_text())
    units += list(windows_units(units))
    database = Path(tree) / "all_systems"
    database.mkdir(exist_ok=True)
    (database / "compile_commands.json").write_text(json.dumps(units))
    units = [unit for unit in units if set(sources_of(unit)) & set(files)]
    # The largest first, so that no core waits for one at the end.
    units.sort(key=lambda unit: -sum(path.stat().st_size for path in sources_of(unit)))
    Path(cache).mkdir(parents=True, exist_ok=True)
    version = output_of(["clang-tidy", "--version"]).split("Host CPU")[0]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed &= all(list(pool.map(lambda unit: tidy(unit, database, Path(cache), version), units)))
    print(f"lint: {len(files)} files, {len(units)} units: {'clean' if passed else 'FAILED'}")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
