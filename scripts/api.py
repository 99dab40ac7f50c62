"""Writes down a release's public API as C++ that stops building if any of it is lost, and checks that it is complete.

    python3 scripts/api.py write RELEASE_CHECKOUT FOLDER
    python3 scripts/api.py check RELEASE_CHECKOUT FOLDER

clang reads the release's headers. Templates, macros and flags cannot be written from their declarations, so `check`
demands that a file in FOLDER or beside it uses each.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIBRARIES = ["core", "physics", "render", "audio", "scene", "runner", "net", "app"]
NOT_API = {"detail", "StateDispatch", "Host::draws", "Host::prepare", "Host::draw"}
FUNCTIONS = {"FunctionDecl", "CXXMethodDecl", "CXXConversionDecl", "CXXConstructorDecl"}


def children(node, kind=None):
    return [child for child in node.get("inner", []) if kind in (None, child.get("kind"))]


def spelling(type_name):
    return re.sub(r"\b(tactus::|struct |class )", "", type_name)


def type_of(node):
    return spelling(node["type"]["qualType"])


def calls(function, owner):
    """A call with every argument, and one with none that has a default."""
    if function.get("explicitlyDeleted"):
        return
    name, signature, parameters = function["name"], type_of(function), children(function, "ParmVarDecl")
    result = re.match(r"((?:<.*?>(?=[ &*]*\()|[^(])*)", signature)[1].strip()
    this = f"any<{'const ' if re.search(r'[)] const( noexcept)?$', signature) else ''}{owner}&>()"
    for count in dict.fromkeys([len(parameters), sum("init" not in parameter for parameter in parameters)]):
        values = [f"any<{type_of(parameter)}>()" for parameter in parameters[:count]]
        operands = values if function["kind"] == "FunctionDecl" else [this, *values]
        if function["kind"] == "CXXConstructorDecl":
            yield f"CALL(({owner}({', '.join(values)})), {owner});"
        elif function["kind"] == "CXXConversionDecl":
            yield f"CALL(static_cast<{result}>({this}), {result});"
        elif symbol := re.fullmatch(r"operator([-+*/~!=<>&|]+)", name):
            result = "decltype(" + f" {symbol[1]} ".join(operands) + ")" if result == "auto" else result
            yield f"CALL(({' '.join([*operands[:-1], symbol[1], operands[-1]])}), {result});"
        elif function["kind"] == "FunctionDecl" or function.get("storageClass") == "static":
            yield f"CALL({owner or 'tactus'}::{name}({', '.join(values)}), {result});"
        else:
            yield f"CALL({this}.{name}({', '.join(values)}), {result});"
    if function.get("virtual"):
        yield f"OVERRIDABLE({owner}, {name}, {signature});"


def enumerators(enum, name):
    """Runs of consecutive values, each with its first."""
    runs, value = [], -1
    for constant in children(enum, "EnumConstantDecl"):
        given = re.search(r'"value": "(-?\d+)"', json.dumps(constant))
        if not runs or (given and int(given[1]) != value + 1):
            runs.append((int(given[1]) if given else 0, []))
        value = runs[-1][0] + len(runs[-1][1])
        runs[-1][1].append(f"{name}::{constant['name']}")
    return [f"static_assert(numbered_from({first}, {{{', '.join(names)}}}));" for first, names in runs]


def public_members(record):
    public = record["tagUsed"] == "struct"
    for member in children(record):
        if member["kind"] == "AccessSpecDecl":
            public = member["access"] == "public"
        elif member["kind"] == "FriendDecl":
            yield from (friend for friend in children(member) if "inner" in friend and "previousDecl" not in friend)
        elif public and not member.get("isImplicit"):
            yield member


class Api:
    """The statements that pin each declaration, by the class that has it, and the names that need a use by hand."""

    def __init__(self):
        self.statements = {}
        self.by_hand = set()

    def add(self, owner, *statements):
        self.statements.setdefault(owner, {}).update(dict.fromkeys(statements))

    def visit(self, node, owner=""):
        kind, name = node["kind"], node.get("name", "")
        full_name = f"{owner}::{name}" if owner else name
        if full_name in NOT_API or (kind != "FunctionDecl" and "parentDeclContextId" in node):  # Defined outside its class.
            return
        if kind == "NamespaceDecl":
            for child in children(node):
                self.visit(child)
        elif kind == "CXXRecordDecl" and node.get("completeDefinition"):
            self.visit_record(node, full_name)
        elif kind == "EnumDecl":
            self.add(owner, f"static_assert(std::is_enum_v<{full_name}>);", *enumerators(node, full_name))
        elif kind in FUNCTIONS:
            self.add(owner, *calls(node, "" if kind == "FunctionDecl" else owner))
        elif kind == "VarDecl":
            self.add(owner, f"HAS_TYPE({full_name}, {type_of(node)});")
        elif kind == "TypeAliasDecl":
            self.add(owner, f"static_assert(std::same_as<{full_name}, {type_of(node)}>);")
        elif kind.endswith("TemplateDecl") or kind == "ConceptDecl":
            members = [member for record in children(node, "CXXRecordDecl") for member in public_members(record)]
            names = [name, *(member.get("name", "") for member in members)]
            self.by_hand.update(re.match(r"\w*", each)[0] for each in names if not each.startswith("operator"))

    def visit_record(self, record, name):
        members, traits = list(public_members(record)), record["definitionData"]
        bases = [type_of(base) for base in record.get("bases", []) if base["access"] == "public"]
        self.add(name, *(f"static_assert(std::derived_from<{name}, {base}>);" for base in bases))
        fields = [(member["name"], type_of(member)) for member in members if member["kind"] == "FieldDecl"]
        if fields and traits.get("isAggregate") and not any(type_name.endswith("&") for _, type_name in fields):
            listed = ", ".join(f"FIELD({field}, {type_name})" for field, type_name in fields)
            self.add(name, f"using Self = {name};", f"static_assert(Layout<{', '.join(['Self', *bases])}>::begins<{listed}>);")
        else:
            self.add(name, *(f"HAS_TYPE({name}::{field}, {type_name});" for field, type_name in fields))
        for member in members:
            if not (member["kind"] == "CXXConstructorDecl" and traits.get("isAbstract")):
                self.visit(member, name)


def declarations(release, libraries):
    """The `namespace tactus` blocks of those libraries' public headers."""
    folders = [release / library / "include" for library in libraries]
    unit = "".join(f"#include <{path.relative_to(folder)}>\n" for folder in folders for path in sorted(folder.rglob("*.h")))
    dump = ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=tactus"]
    command = ["clang++", "-std=c++20", "-fsyntax-only", *dump, *(f"-I{folder}" for folder in folders), "-xc++", "-"]
    text = subprocess.run(command, input=unit, text=True, stdout=subprocess.PIPE, check=True).stdout
    blocks = [json.loads(block) for block in re.findall(r"^\{$.*?^\}", text, re.MULTILINE | re.DOTALL)]
    return [block for block in blocks if block["kind"] == "NamespaceDecl"]


def pin_files(release, folder):
    """The text of a file for each library, by its path, and the names that are left to be used by hand."""
    api, written, files = Api(), set(), {}
    libraries = [library for library in LIBRARIES if (release / library).is_dir()]
    for count, library in enumerate(libraries, 1):
        for block in declarations(release, libraries[:count]):
            api.visit(block)
        headers = sorted((release / library / "include").rglob("*.h"))
        text = "// Written by scripts/api.py from a release's headers. Never edit it.\n\n"
        text += "".join(f"#include <{path.relative_to(release / library / 'include')}>\n" for path in headers)
        text += f'\n#include "tests/compat/pins.h"\n\nnamespace {folder.name} {{\n\nusing namespace pins;\n'
        for owner, statements in api.statements.items():
            if fresh := [statement for statement in statements if (owner, statement) not in written]:
                written.update((owner, statement) for statement in fresh)
                head = f"void pin({owner}*)" if owner else f"void pin_{library}()"
                text += f"\n{head} {{\n" + "\n".join(fresh) + "\n}\n"
        text += f"\n}}  // namespace {folder.name}\n"
        formatter = ["clang-format", f"--assume-filename={ROOT / 'pins.cc'}"]
        files[folder / f"{library}.cc"] = subprocess.run(formatter, input=text, text=True, capture_output=True, check=True).stdout
    return files, api.by_hand - {""}


def faults_of(release, folder):
    files, by_hand = pin_files(release, folder)
    for path, text in files.items():
        if not path.is_file() or path.read_text() != text:
            yield f"{path} is not what the release's headers give"
    for header in release.glob("*/include/**/*.h"):
        by_hand.update(re.findall(r"^#define (\w+)", header.read_text(), re.MULTILINE))
    for manual in release.glob("docs/command-line.md"):
        rows = [line for line in manual.read_text().splitlines() if line.startswith("|")]
        by_hand.update(re.findall(r"--[a-z][a-z-]*", "\n".join(rows)))
    sources = [path for where in (folder, folder.parent) for path in where.glob("*.[ch]*") if path not in files]
    code = re.sub(r"//.*", "", "".join(path.read_text() for path in sources))
    for name in sorted(by_hand):
        if not re.search(rf"(?<!\w){re.escape(name)}(?!\w|-\w)", code):
            yield f"nothing uses {name}"


def main(verb, release, folder):
    release, folder = Path(release).resolve(), Path(folder).resolve()
    if verb == "write":
        for path, text in pin_files(release, folder)[0].items():
            path.write_text(text)
        return 0
    faults = list(faults_of(release, folder))
    print(*faults, f"api: {'FAILED' if faults else 'complete'}", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in ("write", "check"):
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
