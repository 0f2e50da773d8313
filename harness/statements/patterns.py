"""The phrase tables, and the shorthand in which they are written: regular expressions with named pieces."""

import re
import tomllib
from functools import cache
from pathlib import Path

from harness.statements.document.blocks import NUMBER_WORDS

_TABLES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))
_PIECE = re.compile(r"\{(?:([a-z]):)?([A-Z_]+)\}")

FILLER: frozenset[str] = frozenset(_TABLES["filler"].split())
HARMLESS: list[str] = _TABLES["harmless"]
HINTS: dict[str, str] = _TABLES["hints"]
PHRASES: list[tuple[str, str]] = [(phrase["says"], phrase["means"]) for phrase in _TABLES["phrases"]]
REWORDINGS: list[tuple[str, str]] = [(each["says"], each["means"]) for each in _TABLES["rewordings"]]


def sign(name: str) -> re.Pattern[str]:
    return compiled(_TABLES["signs"][name])


def _expanded(pattern: str) -> str:
    def piece(match: re.Match[str]) -> str:
        inside = _expanded(_TABLES["pieces"][match[2]])
        return f"(?P<{match[1]}>{inside})" if match[1] else f"(?:{inside})"

    return _PIECE.sub(piece, re.sub(r"(?:^ {4}|\n *)", "", pattern))


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """`{VALUE}` stands for a piece, and `{a:VALUE}` captures it as `a`."""
    return re.compile(_expanded(pattern))


def bare(marked: str) -> str:
    """The terms in some words as one formula, with commas between them."""
    if marked in NUMBER_WORDS:
        return str(NUMBER_WORDS.index(marked))
    pieces = re.findall(r"⟨([^⟩]*)⟩|(`[^`]*`|\.\.\.)", marked)
    joined = ",".join(term.strip(", ") or other for term, other in pieces)
    return re.sub(r",? ?\.\.\.[ ,]*", ",...,", re.sub(r"(?<=\}) (?=[A-Za-z])", ",", joined))
