"""What every markup is reduced to."""

from typing import Literal, NamedTuple


class Block(NamedTuple):
    """In its text a formula is TeX between dollars, and a literal stands between backticks."""

    kind: Literal["heading", "paragraph", "lines"]
    text: str
