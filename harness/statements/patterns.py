"""The phrase tables, and the shorthand in which they are written: regular expressions with named pieces."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from harness.statements.document.blocks import NUMBER_WORDS


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("phrases") / f"{name}.toml").read_text(encoding="utf-8"))


def _meanings(key: str, *files: str) -> list[tuple[str, str]]:
    return [(each["says"], each["means"]) for name in files for each in _table(name)[key]]


_TABLES = _table("pieces") | _table("signs") | _table("harmless") | _table("story") | _table("topics")
_PIECE = re.compile(r"\{(?:([a-z]):)?([A-Z_]+)\}")

FILLER: frozenset[str] = frozenset(_TABLES["filler"].split())
HARMLESS: list[str] = _TABLES["harmless"]
SYNONYMS: dict[str, str] = {word: usual for usual, words in _TABLES["synonyms"].items() for word in words.split()}
CHARACTER_NAMES: dict[str, str] = _TABLES["characters"]
HINTS: dict[str, str] = _TABLES["hints"]
PHRASES = _meanings("phrases", "sums", "strings", "numbers", "graphs", "sequences")
GIVENS = _meanings("givens", "story")
REWORDINGS = _meanings("rewordings", "rewordings")


def sign(name: str) -> re.Pattern[str]:
    return compiled(_TABLES["signs"][name])


def cue(topic: str) -> re.Pattern[str]:
    return compiled(_TABLES["topics"][topic]["cue"])


@cache
def vocabulary(topic: str) -> frozenset[str]:
    return frozenset(_TABLES["topics"][topic]["words"].split())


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
