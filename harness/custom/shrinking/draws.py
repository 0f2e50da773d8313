"""Shrinks a case by running its generator again on fewer and lower draws: each candidate is the generator's output."""

from collections.abc import Iterator

from harness.custom.shrinking.schedule import Candidate, Offers, resumed
from harness.custom.shrinking.tape import Replay, Tape, TapeEditor


class Drawn(Candidate):
    tape: Tape
    replay: Replay


def shrink_draws(case: str, tape: Tape, replay: Replay) -> Iterator[Drawn | None]:
    """Yields None for each replay that gave no candidate, so that the caller can watch the time."""
    offers = Offers(case)
    start = case.progress.cursor if isinstance(case, Drawn) else ()
    while True:
        for cursor, script in resumed(TapeEditor(tape.draws, replay).passes(), start):
            if script == tape.draws or (result := replay(script)) is None:
                yield None
                continue
            if result.text == case and len(result.draws) < len(tape.draws):
                tape, start = result, cursor  # The draws that went were ones that the generator threw away.
                break
            if progress := offers.admit(result.text, cursor):
                candidate = Drawn.at(result.text, progress)
                candidate.tape, candidate.replay = result, replay
                yield candidate
            else:
                yield None
        else:
            return
