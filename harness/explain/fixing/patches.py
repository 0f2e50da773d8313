"""An edit of the text that the harness read, carried back to the file's own bytes."""

import codecs
import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from harness.files import decode, encode

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be", b"": "utf-8"}
_CONTEXT = 3


@dataclass(frozen=True)
class Patch:
    mended: bytes
    """The whole file, with its own encoding, byte order mark and line ends."""
    diff: str
    """Unified, on the file's own bytes."""
    hunks: tuple[tuple[int, tuple[str, ...], tuple[str, ...]], ...]
    """To be read: the first line of each change, and the lines before and after it."""


def patch_of(path: Path, original: bytes, text: str, edited: str) -> Patch:
    """`text` is `original` as the harness reads it, so the two have the same lines."""
    mark, codec = next(pair for pair in _MARKS.items() if original.startswith(pair[0]))
    errors = "surrogateescape" if codec == "utf-8" else "strict"
    own = original[len(mark) :].decode(codec, errors)
    ending = found[0] if (found := re.search(r"\r\n|\r|\n", own)) else "\n"
    kept, old, new = _LINE.findall(own), _LINE.findall(text), _LINE.findall(edited)
    lines, hunks = [], []
    for tag, start, stop, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            lines += kept[start:stop]
            continue
        # A deleted statement leaves its indentation behind.
        written = [line for line in new[first:last] if line.strip()]
        lines += [line.replace("\n", ending) for line in written]
        before, after = (tuple(line.rstrip() for line in each) for each in (old[start:stop], written))
        hunks.append((start + 1, before, after))
    mended = mark + "".join(lines).encode(codec, errors)
    return Patch(mended, _diff(path, original, mended), tuple(hunks))


def _diff(path: Path, original: bytes, mended: bytes) -> str:
    """`patch` parts lines at line feeds alone, and so does this. It finds the file by name, in its own folder."""
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", decode(data)) for data in (original, mended))
    name = path.name
    if not re.fullmatch(r"[^\s\"\\]+", name):
        name = (
            '"'
            + "".join(chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\{byte:03o}" for byte in encode(name))
            + '"'
        )
    # JSON cannot carry bytes that are not UTF-8, so such lines are not quoted as context.
    context = _CONTEXT if original.decode(errors="ignore").encode() == original else 0
    lines = [f"--- {name}\n", f"+++ {name}\n"]
    for group in SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(context):
        lines.append(f"@@ -{_span(group[0][1], group[-1][2])} +{_span(group[0][3], group[-1][4])} @@\n")
        for tag, start, stop, first, last in group:
            lines += [(" " if tag == "equal" else "-") + line for line in old[start:stop]]
            lines += ["+" + line for line in new[first:last] if tag != "equal"]
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _span(start: int, stop: int) -> str:
    return f"{start + (stop > start)},{stop - start}"
