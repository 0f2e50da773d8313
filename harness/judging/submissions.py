"""Whether the source files of a folder are one program: exactly one is an entry point, and it uses all the others.

The files are only parsed, by a parser that gets past a student's syntax errors.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from harness.execution import Builder
from harness.execution.build.reach.own_sources import headers
from harness.execution.build.source_text import read_source
from harness.files import decode, encode
from harness.model import HarnessError

if TYPE_CHECKING:
    from tree_sitter import Language, Node

MOST_FILES = 200
"""In one submission."""
_GRAMMARS = {"c": "cpp", "cpp": "cpp", "java": "java", "python": "python"}
_SCOPES = {"translation_unit", "namespace_definition", "declaration_list", "linkage_specification", "preproc_ifdef"}


@dataclass
class _Unit:
    """What a file gives to others, and what it takes from them: names or, for a module or an include, files."""

    is_entry: bool = False
    gives: set[str | Path] = field(default_factory=set)
    takes: set[str | Path] = field(default_factory=set)


def one_program(builder: Builder, files: Sequence[Path]) -> list[Path] | None:
    """What the compiler is given, the entry point first. None if the files are not one program."""
    grammars = {_GRAMMARS.get(builder.language_of(file) or "") for file in files}
    if not 1 < len(files) <= MOST_FILES or len(grammars) > 1 or (grammar := grammars.pop()) is None:
        return None
    units: dict[Path, _Unit] = {}
    with suppress(HarnessError):  # Building a file that cannot be read will say why.
        for file in files:
            units[file] = _READERS[grammar](file)
            if sum(unit.is_entry for unit in units.values()) > 1:
                return None
        entries = [file for file in files if units[file].is_entry]
        # A Python script needs no mark of an entry point: it is the one that uses the rest.
        candidates = files if grammar == "python" else entries
        roots = [file for file in candidates if _uses_all(file, units) and entries in ([], [file])]
        if len(roots) == 1:
            return [roots[0], *(_linked(roots[0], units) if grammar != "python" else [])]
    return None


def helpers(builder: Builder, folder: Path, files: Sequence[Path]) -> dict[Path, list[Path]]:
    """Where the files are not one program, an entry point still needs those that it uses, or it would not compile.

    One in a deeper folder gets them only if it has no rival, since each of those folders may be a student's.
    """
    found = {}
    for grammar in ("cpp", "java"):
        own = [file for file in files if _GRAMMARS.get(builder.language_of(file) or "") == grammar]
        with suppress(HarnessError):
            units = {file: _READERS[grammar](file) for file in own} if 1 < len(own) <= MOST_FILES else {}
            entries = [file for file in units if units[file].is_entry]
            for entry in entries if len(entries) == 1 else [file for file in entries if file.parent == folder]:
                if linked := _linked(
                    entry, {file: units[file] for file in own if file == entry or file not in entries}
                ):
                    found[entry] = linked
    return found


def _linked(entry: Path, units: dict[Path, _Unit]) -> list[Path]:
    """The files that it uses, less those that come in by an #include."""
    unused = _unused(entry, units)
    used = [file for file in units if file not in unused]
    taken = set().union(*(units[file].takes for file in used))
    return [file for file in used if file != entry and file.resolve() not in taken]


def _uses_all(entry: Path, units: dict[Path, _Unit]) -> bool:
    return all(file.name == "__init__.py" for file in _unused(entry, units))


def _unused(entry: Path, units: dict[Path, _Unit]) -> list[Path]:
    given, taken = set(units[entry].gives), set(units[entry].takes)
    unused = {file: unit for file, unit in units.items() if file != entry}
    while used := [file for file, unit in unused.items() if unit.gives & (taken - given)]:
        # A folder further off may be another student's, with the same names in it.
        nearness = {file: len(set(file.parents) & set(entry.parents)) for file in used}
        for unit in [unused.pop(file) for file in used if nearness[file] == max(nearness.values())]:
            given, taken = given | unit.gives, taken | unit.takes
    return list(unused)


def _python_unit(file: Path) -> _Unit:
    """A module may test itself under `__main__`. It is a solution of its own only if it also reads input."""
    nodes, unit = _nodes(file, "python"), _Unit(gives={file.resolve()})
    words = {_text(node) for node in nodes if node.type in ("identifier", "string_content")}
    unit.is_entry = {"__name__", "__main__"} <= words and not words.isdisjoint({"input", "stdin", "fileinput"})
    for node in nodes:
        if node.type not in ("import_statement", "import_from_statement"):
            continue
        package = _text(node.child_by_field_name("module_name"))
        for name in [None, *node.children_by_field_name("name")]:
            module = _text(name and (name.child_by_field_name("name") or name))
            parts = re.findall(r"\w+", f"{package}.{module}")
            for depth in range(1, len(parts) + 1):
                for folder in file.resolve().parents:
                    unit.takes.add(folder.joinpath(*parts[:depth]).with_suffix(".py"))
                    unit.takes.add(folder.joinpath(*parts[:depth], "__init__.py"))
    return unit


def _java_unit(file: Path) -> _Unit:
    unit = _Unit()
    for node in _nodes(file, "java"):
        name = _text(node.child_by_field_name("name"))
        if node.type in ("identifier", "type_identifier"):
            unit.takes.add(_text(node))
        elif node.type == "method_declaration" and name == "main":
            unit.is_entry |= _text(node.child_by_field_name("type")) == "void"
        elif name and node.parent and node.parent.type == "program":
            unit.gives.add(name)
    return unit


def _c_unit(file: Path) -> _Unit:
    """It takes the files that it includes, and what it or they declare or call and do not define."""
    included = headers({file: read_source(file)}, [])
    unit = _Unit(gives={file.resolve()}, takes=set(included))
    for each in [file, *included]:
        for node in _nodes(each, "cpp"):
            if node.type in ("function_declarator", "call_expression"):
                unit.takes.add(_name(node.child_by_field_name("function") or node))
            elif node.type in ("function_definition", "declaration") and node.parent and node.parent.type in _SCOPES:
                _enter_declaration(unit, node, is_own=each == file)
    return unit


def _enter_declaration(unit: _Unit, node: "Node", *, is_own: bool) -> None:
    is_extern = any(_text(child) == "extern" for child in node.children if child.type == "storage_class_specifier")
    for declarator in node.children_by_field_name("declarator"):
        name, is_prototype = _name(declarator), node.type == "declaration" and _is_function(declarator)
        if is_extern and node.type == "declaration":
            unit.takes.add(name)
        elif name == "main" and not is_prototype:
            is_switched_off = node.parent is not None and _text(node.parent.child(0)) == "#ifdef"
            unit.is_entry |= is_own and not is_switched_off
        elif is_own and not is_prototype:
            unit.gives.add(name)


def _is_function(declarator: "Node") -> bool:
    return any(node.type == "function_declarator" for node in _inward(declarator))


def _name(node: "Node") -> str:
    """The last word of `*Tree::find(int)` or of `tree.find`."""
    return "".join(_text(list(_inward(node))[-1]).split())


def _inward(node: "Node | None") -> Iterator["Node"]:
    while node:
        yield node
        inner = (node.child_by_field_name(name) for name in ("declarator", "name", "field"))
        node = next(filter(None, inner), node.named_child(0) if node.type == "reference_declarator" else None)


def _nodes(file: Path, grammar: str) -> list["Node"]:
    from tree_sitter import Parser  # Most runs name no folder.

    nodes = [Parser(_language(grammar)).parse(encode(read_source(file))).root_node]
    for node in nodes:
        nodes += node.named_children
    return nodes


@cache
def _language(grammar: str) -> "Language":
    from tree_sitter import Language

    return Language(import_module(f"tree_sitter_{grammar}").language())


def _text(node: "Node | None") -> str:
    return decode(node.text or b"") if node else ""


_READERS = {"cpp": _c_unit, "java": _java_unit, "python": _python_unit}
