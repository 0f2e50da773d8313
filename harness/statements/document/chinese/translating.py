"""What is left in Chinese counts as words that were not understood."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

from harness.statements.document.blocks import NUMBER_WORDS

CHINESE = re.compile("[一-鿿]")
_NUMERALS = dict(zip("一二三四五六七八九十", range(1, 11), strict=True)) | {"两": 2}
_HELD = "\ue000[0-9]+\ue001"
_COUNT = rf"(?:{_HELD}|[{''.join(_NUMERALS)}])"
_MARKED = re.compile(r"(\$+[^$]*\$+|`[^`]*`|\[picture\]|[A-Za-z]{3,}[A-Za-z0-9. ]*)")
_BARE_FORMULA = re.compile(r"-?[A-Za-z0-9|][A-Za-z0-9_,+\-*/^<>=≤≥≠×\[\]|. ]*(?<![,. ])")  # noqa: RUF001
_LINE_RANGE = re.compile(
    rf"(?:接下来的?)?从?第? ?(?:({_COUNT}) ?行? ?(?:到|至|~|\.\.\.) ?第? ?({_COUNT})|({_HELD})) ?行"
)


def with_formulas(paragraph: str) -> str:
    """Among Chinese words, Latin letters and digits are formulas even where nothing marks them."""
    if not CHINESE.search(paragraph):
        return paragraph
    pieces = _MARKED.split(paragraph)
    pieces[::2] = [_BARE_FORMULA.sub(r" $\g<0>$ ", piece) for piece in pieces[::2]]
    return re.sub(r"\$[^$]*\$", lambda formula: re.sub("[、\N{FULLWIDTH COMMA}]", ",", formula[0]), "".join(pieces))


def in_english(text: str, restored: Callable[[str], str], hold: Callable[[str], str]) -> str:
    """Formulas stand in it as marks: `hold` makes one, and `restored` undoes that."""
    if not CHINESE.search(text):
        return text

    def counted(lines: re.Match[str]) -> str:
        ends = [str(_NUMERALS.get(each, restored(each))).strip("⟨⟩⟦⟧") for each in lines.groups() if each]
        ends = re.split(r"~|\.\.\.|<=?[ij]<=?", re.sub("^[ij]=", "", re.sub("[ ()]", "", "~".join(ends))))
        count = _how_many(*ends) if len(ends) == 2 else None
        return f"接下来{hold(f'⟨{count}⟩')}行" if count else lines[0]

    text = _LINE_RANGE.sub(counted, re.sub("(?<=[一-鿿,]) +| +(?=[一-鿿])", "", text))
    if re.search("` ?的?(?:个数|数量)", restored(text)):  # A value counts that character.
        text += ", must"
    for pattern, english in _phrases():
        text = pattern.sub(english, text)
    return text


def _how_many(first: str, last: str) -> str | None:
    """From line `n+2` to line `n+m+1` there are `m`."""
    factors = Counter({"": 1})
    for sign, written in ((1, last), (-1, first)):
        if not re.fullmatch(r"(?:[-+]?(?:\d{0,3}\*?[A-Za-z]|\d{1,3})(?=[-+]|$))+", written):
            return None
        for minus, number, name in re.findall(r"(-?)(?=\w)(\d*)\*?([A-Za-z]?)", written):
            factors[name] += sign * int(minus + (number or "1"))
    terms = [f"{factor:+}{name}" for name, factor in sorted(factors.items(), reverse=True) if factor]
    return re.sub(r"(?<=[-+])1(?=[A-Za-z])", "", "".join(terms)).removeprefix("+")


@cache
def _phrases() -> list[tuple[re.Pattern[str], str]]:
    table = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    pieces = table["pieces"] | {"HELD": _HELD, "COUNT": _COUNT}
    phrases = []
    for pattern, english in table["phrases"]:
        expanded = re.sub(r"\{([A-Z]+)\}", lambda piece: pieces[piece[1]], re.sub(r"\n *|^ +", "", pattern))
        phrases.append((re.compile(expanded), english))
    for numeral, number in _NUMERALS.items():
        phrases.append((re.compile(rf"(?<= ){numeral}(?= )"), NUMBER_WORDS[number]))
    return phrases
