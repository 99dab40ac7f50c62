"""Checks where sources lie and what they include. It builds nothing: python3 scripts/layout.py [ROOT]."""

import graphlib
import os
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path, PurePosixPath

MOST_FILES = 25
SOURCE_SUFFIXES = {".h", ".hpp", ".inc", ".inl", ".c", ".cc", ".cpp", ".glsl"}

DRAWING = ["render/src/gpu", "app/src/hosts", "app/src/overlay"]

# The maths library's functions whose bits differ between systems, and those of GLM that call one.
INEXACT = r"a?(?:sin|cos|tan)h?|atan2|sincos|exp(?:2|10|m1)?|log(?:2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma"
INEXACT_IN_GLM = r"slerp|squad|angle\w*|orientedAngle|euler\w*|yaw\w*|pitch|roll|rotate\w*|\w*[pP]erspective\w*"
SYSTEM_MATHS = re.compile(
    rf"(?:(?:\bstd::|\bglm::|\b__builtin_|(?<![\w>])::)(?:{INEXACT})[fl]?|\b(?:{INEXACT})f|\bglm::(?:{INEXACT_IN_GLM}))\b"
)

# Other projects' headers that only some folders may reach, directly or through a header of ours.
CONFINED = {
    "Bullet": (
        r"(^|/)(bullet/|Bullet\w+/|LinearMath/|HACD/|(bt|hacd)[A-Z]\w*\.h$)",
        ["physics/src/bullet", "tests/bench"],
    ),
    "graphics": (
        r"(^|/)((GL|GLES\d|EGL|KHR|GLFW|glad)/|imgui\w*\.h$)",
        [*DRAWING, "demos", "tests"],
    ),
}

# What only some compilers have. The few headers that wrap it are what a port to another compiler rewrites.
EXTENSIONS = re.compile(r"\b(?:__builtin_(?!FILE\b|LINE\b)\w+|__attribute__|__int128|__extension__|gnu::\w+|cxxabi\.h)|#\s*pragma\s+(?:GCC|clang)")
EXTENSIONS_HOME = "core/internal/compiler"

TOKEN = re.compile(r"""R"(\w*)\(.*?\)\1"|//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.DOTALL)
INCLUDE = re.compile(r"^[ \t]*#[ \t]*(?:include_next|include|import)\b[ \t]*(.*)", re.MULTILINE)


def code_of(text):
    """Without comments and raw strings."""
    return TOKEN.sub(lambda token: token[0] if token[0][0] in "\"'" else " ", text.replace("\\\n", ""))


class Tree:
    """The sources of a checkout, as paths from its root, and their includes."""

    def __init__(self, root):
        self.root = Path(root).resolve()
        self.libraries = sorted(folder.parent.name for folder in self.root.glob("*/src"))
        self.files = sorted(
            PurePosixPath(path.relative_to(self.root))
            for top in [*self.libraries, "demos", "tests"]
            for path in (self.root / top).rglob("*")
            if path.suffix in SOURCE_SUFFIXES
        )
        self.ours = defaultdict(list)
        self.foreign = defaultdict(list)
        self.computed = []
        self.code = {file: code_of((self.root / file).read_text(errors="replace")) for file in self.files}
        for file in self.files:
            for operand in INCLUDE.findall(self.code[file]):
                name = re.match(r'"([^"]+)"|<([^>]+)>', operand)
                if not name:
                    self.computed.append((file, operand))
                elif found := self.resolve(file, name[1] or name[2]):
                    self.ours[file].append(found)
                else:
                    self.foreign[file].append(name[1] or name[2])

    def resolve(self, file, name):
        """The file of ours that the compiler would find, however the name is spelt."""
        public = [self.root / library / "include" for library in self.libraries]
        for folder in [self.root / file.parent, self.root, *public]:
            path = Path(os.path.realpath(folder / name))
            if path.is_file() and path.is_relative_to(self.root):
                return PurePosixPath(path.relative_to(self.root))
        return None

    def part(self, file):
        """For a library's file: src, internal or include."""
        return file.parts[1] if file.parts[0] in self.libraries else None

    def owner(self, file):
        """The library whose src/ a file may include. A folder of tests, or a fuzzer, is named for it or for a folder of it."""
        if file.parts[0] != "tests":
            return file.parts[0]
        subject = file.stem.removesuffix("_fuzzer") if file.parts[1] == "fuzz" else file.parts[1]
        owners = [library for library in self.libraries if (self.root / library / "src" / subject).is_dir()]
        return owners[0] if subject not in self.libraries and len(owners) == 1 else subject

    def reach(self, file, through):
        """What `file` includes, and in turn what is included by those of them for which `through` holds."""
        seen, pending = set(), [file]
        while pending:
            fresh = set(self.ours[pending.pop()]) - seen
            seen |= fresh
            pending += filter(through, fresh)
        return sorted(seen)


def private_includes(tree):
    for file, operand in tree.computed:
        yield f"{file}: includes {operand}, which cannot be checked; name the file"
    for file in tree.files:
        # A helper of the tests is no way round the rule.
        for header in tree.reach(file, through=lambda helper: tree.part(helper) is None):
            if tree.part(header) == "src" and tree.owner(file) != tree.owner(header):
                yield f"{file}: includes {header}, of another library's src/; lend it through internal/"
            elif tree.part(header) == "src" and tree.part(file) in ("internal", "include"):
                yield f"{file}: a header that others see includes {header}, which is in src/"
            elif tree.part(header) == "internal" and (tree.part(file) == "include" or file.parts[0] == "demos"):
                yield f"{file}: includes {header}, which is not installed"


def cycles_in(graph):
    """Cycles, until the rest of the graph has none."""
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            yield cycle
            graph[cycle[0]] = [node for node in graph[cycle[0]] if node != cycle[1]]


def file_cycles(tree):
    for cycle in cycles_in(dict(tree.ours)):
        yield f"a cycle of includes: {' -> '.join(map(str, cycle))}"


def folder_cycles(tree):
    """Between libraries, and between the folders at each depth of a library's src/."""
    examples = defaultdict(dict)
    for file in tree.files:
        for header in tree.ours[file]:
            between_libraries = tree.part(file) and tree.part(header) and file.parts[0] != header.parts[0]
            if file.parent != header.parent and (between_libraries or tree.part(file) == tree.part(header) == "src"):
                depth = len(os.path.commonprefix([file.parent.parts, header.parent.parts])) + 1
                source, target = ("/".join(path.parent.parts[:depth]) for path in (file, header))
                # A folder with its subfolders is not the same thing as the files that lie directly in it.
                examples[depth, source].setdefault((depth, target), f"{file} includes {header}")
    for cycle in cycles_in(dict(examples)):
        reasons = "".join(f"\n    {examples[source][target]}" for source, target in zip(cycle, cycle[1:]))
        yield f"a cycle of folders: {' -> '.join(name for _, name in cycle)}{reasons}"


def crowded_folders(tree):
    for folder, count in Counter(file.parent for file in tree.files).items():
        if count > MOST_FILES:
            yield f"{folder}: has {count} source files, and the most is {MOST_FILES}; sort them by subject"


def stray_dependencies(tree):
    for kind, (pattern, homes) in CONFINED.items():

        def at_home(file, homes=homes):
            return any(file.is_relative_to(home) for home in homes)

        for file in tree.files:
            if at_home(file):
                continue
            for source in [file, *filter(at_home, tree.reach(file, through=at_home))]:
                if name := next((name for name in tree.foreign[source] if re.search(pattern, name)), None):
                    way = "" if source == file else f" through {source}"
                    yield f"{file}: includes the {kind} header {name}{way}, which belongs in {', '.join(homes)}"
                    break


def system_maths(tree):
    """libm_symbols.py finds more, in the built libraries, but not a call that the compiler has folded."""
    for file in tree.files:
        if tree.part(file) and file.suffix != ".glsl" and not any(map(file.is_relative_to, DRAWING)):
            for name in sorted(set(SYSTEM_MATHS.findall(tree.code[file]))):
                yield f"{file}: uses {name}, whose bits differ between systems; use <tactus/core/elementary.h>"


def compiler_extensions(tree):
    for file in tree.files:
        if tree.part(file) and not file.is_relative_to(EXTENSIONS_HOME):
            for name in sorted(set(EXTENSIONS.findall(tree.code[file]))):
                yield f"{file}: uses {name}, which not every compiler has; it belongs in {EXTENSIONS_HOME}"


def faults_of(root):
    tree = Tree(root)
    if not tree.libraries:
        return [f"{root}: holds no library"]
    checks = [private_includes, file_cycles, folder_cycles, crowded_folders, stray_dependencies, system_maths]
    checks.append(compiler_extensions)
    return [fault for check in checks for fault in check(tree)]


def main(root=Path(__file__).resolve().parent.parent):
    faults = faults_of(root)
    print(*faults, f"layout: {f'FAILED ({len(faults)})' if faults else 'clean'}", sep="\n", flush=True)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
