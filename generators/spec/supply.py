"""Valid inputs in given styles, with a note where the rules or the validator leave hardly any."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from harness.inputs.spec.format import SpecFormat
from harness.inputs.spec.making.maker import Rejected

from .style import Style
from .stylist import Outline, Stylist

_TRIES = 8
_DRAWN_SINGLY, _STYLES = 32, 12
"""More inputs than the first are made in this many groups, each in one style."""
_SPLIT = 6
_TRIES_WHEN_LARGE = 4
_ENOUGH_TO_TELL, _NEARLY_ALL = 50, 0.9
_VALIDATOR = "the validator"


class Supply:
    def __init__(self, outline: Outline, format: SpecFormat, notes: list[str]) -> None:
        self._outline, self._format, self._notes = outline, format, notes
        self._tried = 0
        self._refusals: Counter[str] = Counter()

    def drawn(self, draw: Callable[[Random], Style], seed: int, count: int) -> list[str]:
        """Up to `count` different inputs. It gives up after a fixed number of tries, so the seed alone decides."""
        rng, seen, found = Random(seed), set[str](), list[str]()
        width = 1 if count <= _DRAWN_SINGLY else count // _STYLES
        for tries in range(1, _TRIES + 1):
            made = [text for _ in range(len(found), count, width) for text in self._made(draw(rng), rng, width)]
            fresh = [text for text in dict.fromkeys(made) if text not in seen][: count - len(found)]
            seen.update(fresh)
            found += self._vouched(fresh)
            if tries * count >= _ENOUGH_TO_TELL and not found:  # Each refusal costs a run of the validator.
                break
        self._note_starving()
        return found

    def exactly(self, styles: Sequence[Style], seed: int, count: int) -> list[str]:
        """One input in each style, round and round. What cannot be made is tried again in a looser and smaller form."""
        rng, found = Random(seed), list[str]()
        for index in range(count):
            style = styles[index % len(styles)]
            for failed in range(_TRIES_WHEN_LARGE):
                if made := self._vouched(self._made(style, rng)):
                    found += made
                    break
                if failed:
                    style = replace(style, scale=min(style.scale, self._outline.sizes.most) / 4**failed)
        return found

    def _made(self, style: Style, rng: Random, width: int = 1) -> list[str]:
        """One input that is rejected takes those beside it along, so they are made again in smaller groups."""
        try:
            made = self._outline.maker.make_several(Stylist(self._outline, style, rng), width)
        except Rejected as rejection:
            if width > 1:
                narrower = max(width // _SPLIT, 1)
                return [text for _ in range(width // narrower) for text in self._made(style, rng, narrower)]
            self._refusals[f"the rule `{rejection.rule.text}`" if rejection.rule else "the layout"] += 1
            made = []
        self._tried += width
        return made

    def _vouched(self, texts: list[str]) -> list[str]:
        accepted = self._format.vouched(texts)
        self._refusals[_VALIDATOR] += len(texts) - len(accepted)
        return accepted

    def _note_starving(self) -> None:
        if self._tried >= _ENOUGH_TO_TELL and self._refusals.total() > _NEARLY_ALL * self._tried:
            ((culprit, _),) = self._refusals.most_common(1)
            note = f"Nearly every input is rejected by {culprit}, so the search is weak: add a generator with --gen."
            if note not in self._notes:
                self._notes.append(note)
