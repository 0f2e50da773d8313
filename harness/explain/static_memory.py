"""The global arrays of a C or C++ program that take most of its memory, as its binary's symbols give them."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.execution.build.source_text import read_source
from harness.explain.inquiry import Inquiry, Located
from harness.model import Verdict

_LITTLE_ELF_64 = b"\x7fELF\x02\x01"
_SYMBOL_TABLE, _OBJECT = 2, 1


@dataclass(frozen=True)
class LargeGlobals(Located):
    megabytes: tuple[tuple[str, float], ...]
    """By name, the largest first."""


def explain(inquiry: Inquiry) -> LargeGlobals | None:
    solution = inquiry.failure.solution
    if inquiry.failure.verdict is not Verdict.MLE or solution.program.language not in ("c", "cpp"):
        return None
    sizes = sorted(_objects(Path(solution.program.command(solution.limits)[0])), key=lambda pair: -pair[1])
    large = [(name, size) for name, size in sizes[:3] if size > solution.limits.megabytes / 10]
    if sum(size for _, size in large) < solution.limits.megabytes / 2:
        return None
    text, lines = read_source(solution.program.source), []
    for name, _ in large:
        if declared := re.search(rf"\b{re.escape(name)}\s*[\[;,]", text):
            lines.append(text.count("\n", 0, declared.start()) + 1)
    return LargeGlobals(tuple(large), lines=tuple(dict.fromkeys(lines)))


def _objects(binary: Path) -> Iterator[tuple[str, float]]:
    data = binary.read_bytes() if binary.is_file() else b""
    if not data.startswith(_LITTLE_ELF_64):
        return
    table, width, count = struct.unpack_from("<Q10xHH", data, 40)
    sections = [struct.unpack_from("<4xI16xQQI", data, table + index * width) for index in range(count)]
    for kind, start, length, link in sections:
        symbols = data[start : start + length] if kind == _SYMBOL_TABLE else b""
        for name_at, info, size in struct.iter_unpack("<IB11xQ", symbols):
            if info & 15 == _OBJECT and size >> 20:
                name_at += sections[link][1]
                yield _plain(data[name_at : data.index(0, name_at)].decode(errors="replace")), size / 2**20


def _plain(symbol: str) -> str:
    """`_ZL2dp` is C++ for a static `dp`, and `dp.0` is C for one inside a function."""
    name, rest = symbol.partition(".")[0], symbol if symbol.startswith("_Z") else ""
    while part := re.search(r"\d+", rest):
        end = part.end() + int(part[0])
        name, rest = rest[part.end() : end], rest[end:]
    return name
