"""Which cases the timing pass times, and in what order."""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Self

from harness.engine.contestant import Contestant
from harness.engine.sieve import LEAST_SECONDS, Sieve
from harness.engine.sweep import Solved
from harness.problem import Block, Problem

_GROUPS = 8


@dataclass(frozen=True)
class Case:
    text: str
    source: str = field(compare=False)
    block: Block = field(compare=False)
    size: int = field(compare=False)

    @classmethod
    def of(cls, problem: Problem, source: str, block: Block) -> Self:
        return cls(block.cases[0], source, block, problem.size(block.cases[0]))


def suspects(
    contestant: Contestant, startup: float, large: Sequence[Solved], small: Sequence[Solved], seconds: float
) -> list[Case]:
    """The slowest case of each source's costliest batch in the search, the slowest first.

    Batches are sifted while there is time. The costliest of the sources at the bounds is sifted whatever it takes.
    """
    problem, deadline = contestant.judge.problem, time.monotonic() + seconds
    batches = [
        (max(spent - startup, LEAST_SECONDS) / len(block), source, block)
        for source, (spent, block) in contestant.costliest.items()
        if source != "layouts"
    ]
    batches.sort(key=lambda batch: batch[0], reverse=True)
    bounds = {part.source for part in large}
    worst_bound = next((source for _, source, _ in batches if source in bounds), None)
    patient = Sieve(contestant, startup, lambda: False)
    hurried = Sieve(contestant, startup, lambda: time.monotonic() > deadline)
    found = []
    for each, source, block in sorted(batches, key=lambda batch: batch[1] != worst_bound):
        first_level = each * len(block) + min(len(block), _GROUPS) * (startup + hurried.aim)
        if len(block) == 1:
            found.append((each, source, block))
        elif source == worst_bound or time.monotonic() + first_level < deadline:
            singles, _ = (patient if source == worst_bound else hurried).sift(block, _GROUPS, each)
            found += [(timed.seconds, source, timed.block) for timed in singles[:1]]
    found.sort(key=lambda suspect: suspect[0], reverse=True)
    valid = [(source, block) for _, source, block in found if not problem.open_point(problem.join(block.cases))]
    # The first batch of the search mixes the generators, and so has no source of its own.
    mixed = {case: part.source for part in small for case in part.block.cases}
    return [Case.of(problem, source or mixed.get(block.cases[0], "generated"), block) for source, block in valid]


def common_cases(problem: Problem, large: Sequence[Solved], small: Sequence[Solved]) -> list[Case]:
    """Sizes take turns, the largest twice as often, so that a pass that runs out of time has seen them all."""
    queues = [_largest_first(problem, part) for part in large]
    for part in small:
        cases = _largest_first(problem, part)
        queues.append([*cases[:2], *cases[:: len(small)], *cases[-1:]])
    buckets = defaultdict(list)
    for case in in_turns(queues):
        buckets[case.size.bit_length()].append(case)
    queues = [buckets[bucket] for bucket in sorted(buckets, reverse=True)]
    queues[:1] = [half for queue in queues[:1] for half in (queue[0::2], queue[1::2])]
    return in_turns(queues)


def _largest_first(problem: Problem, part: Solved) -> list[Case]:
    cases = [Case.of(problem, part.source, part.block[at : at + 1]) for at in range(len(part.block))]
    return sorted(cases, key=lambda case: case.size, reverse=True)


def in_turns(queues: Iterable[Sequence[Case]]) -> list[Case]:
    """One case of each queue at a time, and none twice."""
    return list(dict.fromkeys(case for turn in zip_longest(*queues) for case in turn if case))
