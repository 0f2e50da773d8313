"""What a report says, apart from how it looks. Strings here are raw: each format makes them safe in its own way."""

from typing import Literal

from msgspec import Struct

from harness.model import Picture

Tone = Literal["plain", "good", "bad", "warn"]


class Fact(Struct, frozen=True):
    label: str
    text: str
    literal: bool = False
    """A path or a command, which must not be wrapped."""
    stressed: bool = False
    short: str = ""
    """What to say instead where there is little room."""
    detail: bool = False
    """It is for the page and for `--verbose`."""
    file: str = ""
    """The file of the run's folder that it speaks of."""
    link: str = ""
    """The anchor of the card that tells more."""
    is_file: bool = False
    """The text is the name of a file in the run's folder."""
    quote: tuple[str, ...] = ()
    """Lines to set beneath the text. Each begins with "- " or "+ ", as in a diff, or with two spaces."""
    close: str = ""
    """What to say after the quote."""


class Code(Struct, frozen=True):
    name: str
    lines: list[str]
    marked: list[int]
    """Counted from 1."""


class Listing(Struct, frozen=True):
    label: str
    text: str
    tone: Tone = "plain"
    file: str = ""
    """The file of the run's folder that holds all of it."""
    focus: int | None = None
    """The offset that the reader must see."""
    tail: bool = False
    """Its end matters more than its start."""
    detail: bool = False


class Row(Struct, frozen=True):
    cells: list[str]
    tone: Tone = "plain"
    """The tone of its verdict."""
    links: dict[str, str] = {}
    """For a column's header, the anchor of the card that tells more."""


class Table(Struct, frozen=True):
    headers: list[str]
    rows: list[Row]
    left: tuple[str, ...] = ("solution", "verdict", "expected")
    """The headers of the columns that hold words; the rest hold numbers."""

    def without_empty_columns(self) -> "Table":
        return self.with_columns([at for at in range(len(self.headers)) if any(row.cells[at] for row in self.rows)])

    def with_columns(self, kept: list[int]) -> "Table":
        rows = [Row([row.cells[index] for index in kept], row.tone, row.links) for row in self.rows]
        return Table([self.headers[index] for index in kept], rows, self.left)


class Card(Struct, kw_only=True):
    """One input and what happened on it, or one program that did not build."""

    badge: str
    tone: Tone
    title: str
    anchor: str
    solution: str = ""
    """Whose card it is, if it is one solution's."""
    listings: list[Listing] = []
    """Shown side by side."""
    reasons: list[Fact] = []
    """Why it failed: what a reader needs right after the listings."""
    code: Code | None = None
    pictures: list[Picture] = []
    messages: list[Listing] = []
    """What a compiler or a program said, each at full width."""
    answers: list[Fact] = []
    """Each distinct answer, and who gave it."""
    facts: list[Fact] = []
    """Where the input came from, and where it is now."""
    minor: bool = False
    """An earlier card tells the reader more, so this one may be shown by its title alone."""
    repeat: bool = False
    """An earlier card names it among others like it, so this one may be left out."""
    gist: str = ""
    """What to say beside the title when the rest is not shown."""


def said(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.text]
