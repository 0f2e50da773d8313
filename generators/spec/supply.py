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
        for tries in range(1, _TRIES + 1):
            made = [self._made(draw(rng), rng) for _ in range(count - len(found))]
            fresh = [text for text in dict.fromkeys(made) if text is not None and text not in seen]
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
                if (text := self._made(style, rng)) is not None and self._vouched([text]):
                    found.append(text)
                    break
                if failed:
                    style = replace(style, scale=min(style.scale, self._outline.sizes.most) / 4**failed)
        return found

    def _made(self, style: Style, rng: Random) -> str | None:
        self._tried += 1
        try:
            return self._outline.maker.make(Stylist(self._outline, style, rng))
        except Rejected as rejection:
            self._refusals[f"the rule `{rejection.rule.text}`" if rejection.rule else "the layout"] += 1
            return None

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
