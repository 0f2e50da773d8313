"""Blocks from text that was copied out of a browser, which marks neither headings nor formulas."""

import re

from harness.statements.document.blocks import Block
from harness.statements.document.headings import section_of

_NAME = r"[A-Za-z](?:_?(?:\d|[ijnm]{1,2})|_\w)?"
_COMMON_WORDS = {"in", "an", "am", "on", "I", "hi", "min", "aim"}
_VALUE = (
    rf"-? ?(?:\|{_NAME}\||\d+(?:[., ]\d{{3}})*(?:\.\d+|e\d+)?{_NAME}?|{_NAME}|\d+(?:[., ]\d{{3}})*"
    rf"|\.\.\.|…)[⁰¹²³⁴-⁹]*(?![\w'])"
)
_SIGN = r" ?(?:<=|>=|!=|[-+*/^<>=≤≥≠≦·⋅,\N{MULTIPLICATION SIGN}\N{MINUS SIGN}]) ?"
_RUN = re.compile(rf"(?<![\w'`\"-]){_VALUE}(?:{_SIGN}{_VALUE}){{0,30}}")
_DOUBLED = re.compile(r"(?<![^\s(])([^\s()]{3,80}?|[a-z])\1(?![^\s),.;-])")
_FLATTENED_POWER = re.compile(r"(?<![\d.^])10([2-9]|1[0-8])(?![\d^]|[.,]\d)")
DAMAGED = "[unclear]"
"""It marks a sentence whose copy could be read in two ways."""


def from_plain(text: str) -> list[Block]:
    blocks: list[Block] = []
    section = "story"
    for line in text.split("\n"):
        heading = section_of(line)
        if heading:
            is_in_samples = section.startswith("sample")
            section = f"sample {heading}" if is_in_samples and heading in ("input", "output") else heading
            blocks.append(Block("heading", line.strip()))
        elif line.strip() in ("", "Copy"):
            section = "samples" if section == "sample output" and blocks[-1].kind == "lines" else section
        elif section.startswith("sample ") or (section == "input" and _is_diagram(line)):
            shown = line if section != "input" else _with_subscripts(line)
            earlier = blocks.pop().text if blocks[-1].kind == "lines" else ""
            blocks.append(Block("lines", f"{earlier}{shown}\n"))
        elif blocks and blocks[-1].kind == "paragraph" and re.match(r"\s*[a-z]{2,} ", line) and "limit" not in line:
            blocks[-1] = Block("paragraph", f"{blocks[-1].text} {_marked_up(line)}")
        else:
            blocks.append(Block("paragraph", _marked_up(line)))
    return blocks


def _is_diagram(line: str) -> bool:
    return all(re.fullmatch(r"[A-Za-z]\w?|\w+_\S+|[.:…⋮⋯]+|\d", word) for word in line.split())


def _with_subscripts(text: str) -> str:
    return re.sub(r"\b([A-Za-z])(\d|[ijnmNMQHW]{1,2})\b", r"\1_{\2}", text)


def _marked_up(line: str) -> str:
    line = " ".join(line.replace("\u200b", "").split())
    if "$" in line:
        return line
    line = _DOUBLED.sub(lambda match: match[0] if match[0].isdigit() else match[1], line)
    marked = _RUN.sub(_formula, line)
    if _FLATTENED_POWER.search(marked) or re.search("[\ue000-\uf8ff]", marked):
        marked = re.sub(r"\$[^$]*\$", _with_powers, marked)
    return marked


def _formula(match: re.Match[str]) -> str:
    run, before, after = match[0], match.string[: match.start()], match.string[match.end() :]
    is_named = re.search(r"(integers?|numbers?|array|string|and|,) $", before) and re.match(r" ?(and|[(,.—]|$)", after)
    if run in _COMMON_WORDS or (run in ("a", "A") and not is_named and not after.startswith((" and ", " is "))):
        return run
    return f"${_with_subscripts(run)}$"


def _with_powers(match: re.Match[str]) -> str:
    """`105` is nearly always 10^5 with its exponent fallen down, but only nearly."""
    mended = _FLATTENED_POWER.sub(r"10^{\1}", match[0])
    return mended if mended == match[0] else f"{mended} {DAMAGED}"
