"""Runs a generator again on fewer and lower draws, so that each candidate is the generator's own output."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Protocol

from msgspec import structs

from harness.inputs.case import Case, Draw, Seeds
from harness.inputs.edits.schedule import resumed
from harness.inputs.edits.tape import Tape, TapeEditor


class Replayable(Protocol):
    def record(self, seeds: Seeds) -> Tape | None:
        """The draws of a run, where they can be known."""

    def replay(self, seeds: Seeds, draws: Sequence[Draw]) -> Tape | None:
        """A run on these draws. None when it crashes or would not end."""


def edit_draws(case: Case, generator: Replayable) -> Iterator[Case | None]:
    """Yields None for each replay that gave no candidate."""
    origin = case.origin
    assert origin.seeds
    tape = generator.record(origin.seeds) if origin.draws is None else Tape(case.text, list(origin.draws))
    if tape is None or tape.text != case.text:
        return
    replay, start = partial(generator.replay, origin.seeds), origin.cursor
    while True:
        for cursor, script in resumed(TapeEditor(tape.draws, replay).passes(), start):
            if script == tape.draws or (result := replay(script)) is None:
                yield None
            elif result.text == case.text and len(result.draws) < len(tape.draws):
                tape, start = result, cursor  # The draws that went were ones that the generator threw away.
                break
            else:
                yield Case(result.text, structs.replace(origin, draws=result.draws, cursor=cursor))
        else:
            return
