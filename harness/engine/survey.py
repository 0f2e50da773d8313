"""A solution's answer to each of many cases, right or wrong."""

import time

from harness.engine.contestant import Contestant
from harness.model import JuryFault
from harness.problem import Block

_PARTS = 8


def survey(contestant: Contestant, block: Block, seconds: float) -> list[str | None]:
    """Each answer with its tokens joined by one space; None for a crash, and for the cases that time ran out before."""
    outputs: list[str | None] = [None] * len(block)
    deadline = time.monotonic() + seconds
    judge = contestant.hasty(contestant.judge)

    def answer(start: int, stop: int) -> None:
        if time.monotonic() > deadline:
            return
        try:
            found = (contestant.batch_judge if stop - start == width else judge).run(block[start:stop]).outputs
        except JuryFault:
            return
        if found is not None:
            outputs[start:stop] = found
        elif stop - start > 1:
            step = max(1, (stop - start) // _PARTS)
            for part in range(start, stop, step):
                answer(part, min(part + step, stop))

    width = contestant.batch_size("") if block.answers is not None else 1
    for first in range(0, len(block), width):
        answer(first, min(first + width, len(block)))
    return outputs
