"""One text that holds a program and many edits of it, each behind a switch that is read as it starts.

With edit 0 it is the program itself, and reports the lines that it reaches. A statement `s` becomes

    { if (oj_in(LINE, 1, 2)) { if (oj_edit == 1) { s1 } else { s2 } } else s }

and a test or a value becomes the same with `?:`. `oj_in` also counts steps, so an edit that never ends is stopped
within milliseconds. Each copy has lines of its own, so a compiler's error tells which edit to drop.

It only screens, so it need not be exact: `?:` may widen a value, for one. Python needs none of this, as it can compile
the edited text for each run.
"""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

from harness.explain.edits import Edit, Source
from harness.explain.edits.variables import is_numeric
from harness.explain.fixing.sites import Site
from harness.files import encode

STOPPED = 97
"""The exit code of a run that has used up its allowance."""
_SUPPORT = Path(__file__).with_name("support")
_STEPS_A_MILLISECOND = 20_000
_SAMPLED = 1009
"""One step in so many is reported, to show the hot lines. It is prime, so that it keeps in step with no loop."""
_HEAVY_HEADER = re.compile(rb"#\s*include\s*<bits/stdc\+\+\.h>.*\n")
_LOOP_TEST = re.compile(r"\bwhile\s*\((?!\s*true)|\bfor\s*\([^;():]*;(?!\s*;)")


@dataclass
class Woven:
    text: str = ""
    edits: list[Edit] = field(default_factory=list)
    """Edit 1 comes first."""
    owners: list[Edit | int] = field(default_factory=list)
    """For each line, the edit that it is a copy of, or else an offset in the source."""

    def add(self, text: str, owner: Edit | int) -> None:
        if isinstance(owner, Edit):
            self.owners += [owner] * text.count("\n")
        else:
            self.owners += [owner + found.start() for found in re.finditer(b"\n", encode(text))]
        self.text += text


def switch_word(edit: int, milliseconds: int) -> int:
    return edit * 10000 + min(milliseconds, 9999)


def weave(source: Source, sites: Mapping[Site, Sequence[Edit]]) -> Woven:
    woven, done = Woven(), 0
    if source.language != "java":
        # A precompiled header is used only if it comes first.
        done = header.end() if (header := _HEAVY_HEADER.search(source.data, 0, 4096)) else 0
        done *= all(site.node.start_byte >= done for site in sites)
        woven.add(source.between(0, done), 0)
        woven.add(_support("switch.c", source), 0)
    borders = []
    for site in sites:
        start, stop = site.node.byte_range
        borders += [(start, 1, -stop, site), (stop, 0, -start, site)]
    for offset, opens, _, site in sorted(borders, key=lambda border: border[:3]):
        woven.add(source.between(done, offset), done)
        done = offset
        if opens:
            _open(woven, source, site, sites[site])
        else:
            woven.add(" }" if site.form == "statement" else "))", offset)
    woven.add(source.between(done, len(source.data)) + "\n", done)
    if source.language == "java":
        woven.add(_support("Switch.java", source), 0)
    return woven


def weave_python(source: Source, edits: Sequence[Edit]) -> Woven:
    """With no edits, it reports the lines."""
    table: list[list[tuple[int, int, bytes]]] = [[]]
    for edit in edits:
        table.append([(start, stop, encode(text)) for start, stop, text in sorted(edit.changes, reverse=True)])
    # Bytes that are not UTF-8 are mostly in comments, and these take as much room.
    data = source.text.encode(errors="replace")
    # The runner loads the libraries that a text names beforehand, and puts back what a run changes in them.
    module = ast.parse(data)
    imports = [node for node in ast.walk(module) if isinstance(node, ast.Import | ast.ImportFrom)]
    named = "".join(f"    {ast.unparse(node)}\n" for node in imports if "__future__" not in ast.unparse(node))
    watch = "None" if edits else "sys.settrace(trace)"
    if not edits and b"threading" in data:  # Contestants start a thread to get a deep stack.
        watch += " or __import__('threading').settrace(trace)"
    borders = _borders(data, module) if edits and b"__future__" not in data else ()
    start = f"oj_run({data!r}, {tuple(map(tuple, table))!r}, {borders!r}, lambda sys, trace: {watch})\n"
    return Woven(f"{_support('switch.py.txt', source)}if False:\n    pass\n{named}{start}", list(edits))


def _borders(data: bytes, module: ast.Module) -> tuple[int, ...]:
    """Where the outermost statements begin their lines, so that each part between two compiles alone."""
    starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
    firsts = [[*getattr(node, "decorator_list", ()), node][0] for node in module.body if not node.col_offset]
    return tuple(starts[node.lineno - 1] for node in firsts)


def _open(woven: Woven, source: Source, site: Site, edits: Sequence[Edit]) -> None:
    start, stop = site.node.byte_range
    at = "OjSwitch." if source.language == "java" else ""
    first, truth = len(woven.edits) + 1, "!!" if site.form == "test" else _cast_for(source, site)
    woven.edits += edits
    chosen = f"{at}oj_in({site.node.start_point[0] + 1}, {first}, {len(woven.edits)})"
    if not edits:
        woven.add(f"{{ {chosen}; " if site.form == "statement" else f"({chosen} || (", start)
        return
    woven.add(f"{{ if ({chosen}) {{\n" if site.form == "statement" else f"({chosen} ? (\n", start)
    for number, edit in enumerate(edits, first):
        copy = _LOOP_TEST.sub(rf"\g<0> !{at}oj_in(0, 1, 0) && ", source.edited(edit, start, stop))
        test, is_last = f"{at}oj_edit == {number}", number == len(woven.edits)
        if site.form == "statement":
            woven.add(f"{{ {copy}\n}}\n" if is_last else f"if ({test}) {{ {copy}\n}} else\n", edit)
        else:
            woven.add(f"{truth}({copy})\n" if is_last else f"{test} ? {truth}({copy}) :\n", edit)
    woven.add("} else " if site.form == "statement" else f") : {'' if 'typeof' in truth else truth}(", start)


def _cast_for(source: Source, site: Site) -> str:
    """So that one edit of another type does not widen a value for all the others, or keep them from compiling."""
    declarator, original = site.node.parent, source.of(site.node)
    is_plain = declarator is not None and declarator.children[0].type == "identifier"
    written = source.of(declarator.parent.child_by_field_name("type")) if declarator and declarator.parent else ""
    if site.form == "value" and is_plain and is_numeric(written):
        return f"({written})"
    return f"(__typeof__({original}))" if source.language == "cpp" and not re.search(r"{|;|\n", original) else ""


def _support(name: str, source: Source) -> str:
    text = (_SUPPORT / name).read_text()
    values = {"lines": source.text.count("\n") + 2, "steps": _STEPS_A_MILLISECOND, "sampled": _SAMPLED}
    for key, value in (values | {"stopped": STOPPED}).items():
        text = text.replace(f"{{{key}}}", str(value))
    return text
