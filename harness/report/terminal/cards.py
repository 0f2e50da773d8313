"""Sections and their cards for a terminal, each cut to what a reader takes in at once."""

from pathlib import Path

from rich.console import Group

from harness.model import Picture
from harness.report import attachments
from harness.report.terminal import layout
from harness.report.terminal.drawing import draw
from harness.report.terminal.layout import Block, faint, stack
from harness.report.text import Excerpt, clip, excerpt
from harness.report.wording.document import Card, Fact, Listing, Section
from harness.report.wording.units import count

_FEW = 6
"""Cards in full, or distinct answers."""
_MANY = 10
"""Cards by title, or steps of a route."""


def section_block(section: Section, folder: Path | None, width: int) -> Block | None:
    full = [card for card in section.cards if not card.minor][:_FEW]
    rest = [card for card in section.cards if not card.repeat and card not in full]
    brief = [_title(card, width, card.gist) for card in rest[:_MANY]]
    if len(rest) > _MANY:
        brief.append(faint(f"and {len(rest) - _MANY:,} more on the page"))
    body = stack([*(card_block(card, folder, width) for card in full), stack(brief)], spaced=True)
    return stack([faint(f"── {section.title} ".ljust(width, "─")), layout.prose(section.preface, width, "dim"), body])


def _title(card: Card, width: int, gist: str = "") -> Block:
    text = f"{card.title} ({clip(gist, 120)})" if gist else card.title
    title = layout.prose(text, width - len(card.badge) - 2, "" if card.minor else "bold")
    return layout.grid([[layout.strong(card.badge, card.tone), title]])


def card_block(card: Card, folder: Path | None, width: int) -> Block | None:
    inner = width - 2
    columns, facts = [], list(card.facts)
    for listing in card.listings:
        shown = excerpt(listing.text, height=24, width=inner - 2, focus=listing.focus)
        if shown.omission:
            shown = excerpt(listing.text, height=7, width=32, focus=listing.focus)
        if folder and listing.file and (shown.omission or listing.file == attachments.FAULT):
            facts.append(Fact(listing.label, str(folder / listing.file), literal=True))
        columns.append(_listing(listing, shown))
    blocks = _pictures(card.pictures, columns, inner)
    for message in card.messages:
        blocks.append(_listing(message, excerpt(message.text, height=12, width=200, tail=message.tail)))
    answers = card.answers[:_FEW]
    if len(card.answers) > _FEW:
        answers.append(Fact("", f"and {count(len(card.answers) - _FEW, 'other answer')}"))
    blocks += [layout.facts(answers, inner), layout.facts(facts, inner)]
    return stack([_title(card, width), *map(layout.indent, blocks)], spaced=True)


def _pictures(pictures: list[Picture], listings: list[Block], width: int) -> list[Block | None]:
    """A lone picture stands beside the listings. Of several, the last two are drawn: the others lead up to them."""
    if len(pictures) == 1 and _fits(pictures[0]):
        return [draw(pictures[0], width, _MANY, listings)]
    blocks = [layout.beside(listings, width)]
    for number, picture in list(enumerate(pictures, 1))[-2:]:
        label = f"Case {number} of {len(pictures)}. " if len(pictures) > 1 else ""
        if _fits(picture):
            blocks.append(stack([faint(label), draw(picture, width, _MANY)]))
        else:
            blocks.append(layout.prose(f"{label}{picture.caption} The page has the picture.".strip(), width, "dim"))
    return blocks


def _fits(picture: Picture) -> bool:
    return max([len(picture.rows), *map(len, picture.rows)]) <= 20


def _listing(listing: Listing, shown: Excerpt) -> Block:
    margin = "  " if any(line.marked for line in shown.lines) else ""
    lines = [faint(listing.label)]
    for line in shown.lines:
        text = ("> " if line.marked else margin) + line.text
        stressed = listing.tone != "plain" and (line.marked or len(shown.lines) == 1)
        lines.append(layout.strong(text, listing.tone) if stressed else layout.line(text))
    if shown.omission or not shown.lines:
        lines.append(faint(f"({shown.omission or 'nothing'})"))
    return Group(*lines)
