"""Sections and their cards as lines of a terminal, each cut to what a reader takes in at once."""

from pathlib import Path

from harness.model import Picture
from harness.report import attachments, layout
from harness.report.document import Card, Fact, Listing, Section
from harness.report.drawing import picture_lines
from harness.report.layout import faint, indent, strong
from harness.report.text import Excerpt, clip, excerpt, one_line
from harness.report.units import count

_FULL_CARDS = 6
_BRIEF_CARDS = 10
_MOST_ANSWERS = 6
_MOST_PICTURES = 2
_MOST_STEPS = 10
_LARGEST_GRID = 20
_TALLEST_WHOLE = 24
_PREVIEW_HEIGHT, _PREVIEW_WIDTH = 7, 32
_MESSAGE_HEIGHT, _MESSAGE_WIDTH = 12, 200


def section_blocks(section: Section, folder: Path | None, width: int) -> list[list[str]]:
    full = [card for card in section.cards if not card.minor][:_FULL_CARDS]
    rest = [card for card in section.cards if not card.repeat and not any(card is shown for shown in full)]
    brief = [line for card in rest[:_BRIEF_CARDS] for line in _title(card, width, card.gist)]
    if len(rest) > _BRIEF_CARDS:
        brief.append(faint(f"and {len(rest) - _BRIEF_CARDS:,} more on the page"))
    first, *others = [*(card_lines(card, folder, width) for card in full), brief]
    rule = f"── {section.title} ".ljust(width, "─")
    return [[faint(rule), *map(faint, layout.wrap(section.preface, width)), *first], *others]


def _title(card: Card, width: int, gist: str = "") -> list[str]:
    margin = len(card.badge) + 2
    text = f"{card.title} ({clip(gist, 120)})" if gist else card.title
    first, *rest = layout.wrap(text, width - margin) or [""]
    style = str if card.minor else strong
    return [f"{strong(card.badge, card.tone)}  {style(first)}", *(" " * margin + style(line) for line in rest)]


def card_lines(card: Card, folder: Path | None, width: int) -> list[str]:
    inner = width - 2
    columns, facts = [], list(card.facts)
    for listing in card.listings:
        shown = excerpt(listing.text, _TALLEST_WHOLE, inner - 2, listing.focus)
        if shown.omission:
            shown = excerpt(listing.text, _PREVIEW_HEIGHT, _PREVIEW_WIDTH, listing.focus)
        if folder and listing.file and (shown.omission or listing.file == attachments.FAULT):
            facts.append(Fact(listing.label, str(folder / listing.file), literal=True))
        columns.append(_listing(listing, shown))
    blocks = _pictures(card.pictures, columns, inner)
    for message in card.messages:
        blocks.append(_listing(message, excerpt(message.text, _MESSAGE_HEIGHT, _MESSAGE_WIDTH, tail=message.tail)))
    answers = layout.fact_lines(card.answers[:_MOST_ANSWERS], inner)
    if len(card.answers) > _MOST_ANSWERS:
        answers.append(faint(f"and {count(len(card.answers) - _MOST_ANSWERS, 'other answer')}"))
    return layout.spaced([_title(card, width), *map(indent, [*blocks, answers, layout.fact_lines(facts, inner)])])


def _pictures(pictures: list[Picture], listings: list[list[str]], width: int) -> list[list[str]]:
    """A lone picture stands beside the listings. Of several, the last are drawn, since the others lead up to them."""
    if len(pictures) == 1 and _fits(pictures[0]):
        return [picture_lines(pictures[0], width, _MOST_STEPS, listings)]
    blocks = [layout.beside(listings, width)]
    for number, picture in list(enumerate(pictures, 1))[-_MOST_PICTURES:]:
        label = f"Case {number} of {len(pictures)}. " if len(pictures) > 1 else ""
        if _fits(picture):
            blocks.append([faint(label), *picture_lines(picture, width, _MOST_STEPS)])
        else:
            blocks.append(
                [*map(faint, layout.wrap(f"{label}{picture.caption} The page has the picture.".strip(), width))]
            )
    return blocks


def _fits(picture: Picture) -> bool:
    return max([len(picture.rows), *map(len, picture.rows)]) <= _LARGEST_GRID


def _listing(listing: Listing, shown: Excerpt) -> list[str]:
    pointing = any(line.marked for line in shown.lines)
    lines = [faint(one_line(listing.label))]
    for line in shown.lines:
        stressed = listing.tone != "plain" and (line.marked or len(shown.lines) == 1)
        pointer = ("> " if line.marked else "  ") if pointing else ""
        lines.append(strong(pointer + line.text, listing.tone) if stressed else pointer + line.text)
    if shown.omission or not shown.lines:
        lines.append(faint(f"({shown.omission or 'nothing'})"))
    return lines
