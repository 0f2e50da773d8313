"""What every markup is reduced to."""

from typing import Literal, NamedTuple

NUMBER_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]


class Block(NamedTuple):
    """In its text a formula is TeX between dollars, and a literal stands between backticks."""

    kind: Literal["heading", "paragraph", "lines"]
    text: str
