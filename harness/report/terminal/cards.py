"""A card for a terminal, cut to what a reader takes in at once."""

from dataclasses import dataclass
from pathlib import Path

from rich.console import Group

from harness.model import Picture
from harness.report import attachments
from harness.report.terminal import layout
from harness.report.terminal.drawing import draw, walk
from harness.report.terminal.layout import Block, faint, stack
from harness.report.text import Excerpt, clip, excerpt
from harness.report.wording.document import Card, Fact, Listing


@dataclass(frozen=True)
class CardView:
    folder: Path | None
    width: int
    verbose: bool
    walks: bool
    """Whether a route is told step by step, as well as drawn."""

    @property
    def _inner(self) -> int:
        return self.width - 2

    def title(self, card: Card, gist: str = "") -> Block:
        text = f"{card.title} ({clip(gist, 120)})" if gist else card.title
        title = layout.prose(text, self.width - len(card.badge) - 2, "" if card.minor else "bold")
        return layout.grid([[layout.strong(card.badge, card.tone), title]])

    def full(self, card: Card) -> Block | None:
        columns = [_listing(listing, self._excerpt(listing)) for listing in card.listings]
        lone_picture = card.pictures[0] if len(card.pictures) == 1 and _fits(card.pictures[0]) else None
        listings = draw(lone_picture, self._inner, columns) if lone_picture else layout.beside(columns, self._inner)
        blocks = [listings, layout.facts(self.facts(card), self._inner)]
        for message in card.messages:
            if self.verbose or not message.detail:
                blocks.append(_listing(message, excerpt(message.text, height=12, width=200, tail=message.tail)))
        if self.walks:
            blocks += [walk(lone_picture, self._inner)] if lone_picture else self._last_pictures(card.pictures)
        # A finding has shown the right answer already, but a disagreement has nothing but these.
        if self.verbose or not card.solution:
            blocks.append(layout.facts(card.answers, self._inner))
        return stack([self.title(card), layout.indent(stack(blocks, spaced=True))])

    def facts(self, card: Card) -> list[Fact]:
        """With the path of each text that is not shown whole."""
        facts = []
        for fact in card.reasons + card.facts:
            if fact.is_file:
                facts += [Fact(fact.label, str(self.folder / fact.text), literal=True)] if self.folder else []
            elif self.verbose or not fact.detail:
                facts.append(fact)
        for listing in card.listings:
            if self.folder and listing.file and (self._excerpt(listing).omission or listing.file == attachments.FAULT):
                facts.append(Fact(listing.label, str(self.folder / listing.file), literal=True))
        return facts

    def addition(self, card: Card, told: list[Fact]) -> Block | None:
        """What has become known of a card since it was printed."""
        news = [fact for fact in self.facts(card) if fact not in told]
        if self.verbose:
            news += card.answers
        if not news:
            return None
        heading = faint(f"More on {card.solution or 'the input'}, above:")
        return stack([heading, layout.indent(layout.facts(news, self._inner))])

    def _excerpt(self, listing: Listing) -> Excerpt:
        if listing.tail:
            return excerpt(listing.text, height=24, width=self._inner // 2, tail=True)
        whole = excerpt(listing.text, height=24, width=self._inner - 2, focus=listing.focus)
        return excerpt(listing.text, height=7, width=32, focus=listing.focus) if whole.omission else whole

    def _last_pictures(self, pictures: list[Picture]) -> list[Block | None]:
        """The cases before the last two only lead up to them."""
        blocks: list[Block | None] = []
        for number, picture in list(enumerate(pictures, 1))[-2:]:
            label = f"Case {number} of {len(pictures)}. " if len(pictures) > 1 else ""
            if _fits(picture):
                blocks.append(stack([faint(label), draw(picture, self._inner)]))
            elif picture.rows:
                words = f"{label}{picture.caption} The page has the picture."
                blocks.append(layout.prose(words.strip(), self._inner, "dim"))
        return blocks


def _fits(picture: Picture) -> bool:
    """A long input's values by name would only repeat the start of the input."""
    if not picture.rows and any(len(words) > 60 for _, words in picture.values):
        return False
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
