"""Which generator catches which known-wrong solution, how often and how soon."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Sequence

from harness.inputs.case import Batch
from harness.judging.judge import Solution
from harness.judging.session import Session
from harness.model import HarnessError, Verdict
from harness.problem import Generator
from harness.record import Pairing, Strength
from harness.search.order import solved
from harness.search.recipes import Mixed, rounds
from harness.search.tally import Tally, tally

DEFAULT_CASES = 1000
MOST_CASES = 1_000_000
"""The cases of all generators are held in memory while every solution answers them."""
_UNBATCHED_CASES = 50
_PAIR_SECONDS = 0.05
_UNCAUGHT_SECONDS = 1.0
"""For each generator, when the first pass has not caught a solution at all."""
_TABLE_SECONDS = 30
_TIME_OUT_SECONDS = 45
"""Shared equally among the solutions. Each catch by TLE counts as the whole time limit."""


def first_cases(session: Session, generators: Sequence[Generator], count: int) -> list[Batch]:
    """The start of the stream that `run` and `gen` take from each generator."""
    sent = []
    for generator in generators:
        stream = rounds([generator], session.options.seed, min(count, generator.chunk) if generator.large else count)
        sent.append(session.submit(solved, Mixed([chunk for (chunk,) in stream])))
    return session.results(sent)


def chosen_generators(session: Session, names: Sequence[str]) -> list[Generator]:
    """Those to rate. A spec's are not the user's to improve, so they are rated only on request."""
    problem, cases = session.problem, session.options.cases
    generators = list(map(problem.generator, dict.fromkeys(names)))
    if not names and (cases or not problem.is_explored):
        generators = [each for each in problem.generators if not each.unspecified]
    if names and not problem.grader.has_reference:
        raise HarnessError(f"problem {problem.id} needs a reference before a generator can be rated")
    if (cases or 0) * len(generators) > MOST_CASES:
        raise HarnessError(f"{cases:,} cases of each generator would pass the limit of {MOST_CASES:,} in all")
    return generators if problem.grader.has_reference else []


def rate_generators(
    session: Session, generators: Sequence[Generator], solutions: Sequence[Solution], strength: Strength
) -> None:
    """With a number of cases in the options, all are measured. Without, each pair stops after a little CPU time."""
    problem, options = session.problem, session.options
    count = options.cases or (DEFAULT_CASES if problem.framing.batches else _UNBATCHED_CASES)
    session.progress("generating")
    batches = dict(zip([each.name for each in generators], first_cases(session, generators, count), strict=True))

    deadline = math.inf if options.cases else time.monotonic() + max(options.seconds or 0, _TABLE_SECONDS)

    def measure(title: str, wanted: Sequence[Solution], seconds: float) -> dict[tuple[str, str], Tally]:
        """A generator at a time. A solution that has been caught gets no further one once time is short."""
        tallies, lost = dict[tuple[str, str], Tally](), defaultdict[str, float](float)
        share = math.inf if options.cases else _TIME_OUT_SECONDS / len(solutions)
        for index, (generator, batch) in enumerate(batches.items()):
            session.progress(title, index / len(batches))
            caught = {name for (_, name), counts in tallies.items() if counts.catches}
            spared = caught if time.monotonic() > deadline else {name for name in caught if lost[name] >= share}
            going = [each for each in wanted if each.name not in spared]
            sent = [session.submit(tally, each, batch, seconds) for each in going]
            found = dict(zip([each.name for each in going], session.results(sent), strict=True))
            for each in wanted:
                counts = found.get(each.name) or Tally(len(session.bench.judge(each).takes(batch)))
                tallies[generator, each.name] = counts
                lost[each.name] += list(counts.catches.values()).count(Verdict.TLE) * each.limits.seconds
        return tallies

    tallies = measure("measuring", solutions, math.inf if options.cases else _PAIR_SECONDS)
    if not options.cases:
        caught = {name for (_, name), counts in tallies.items() if counts.catches}
        uncaught = [solution for solution in solutions if solution.name not in caught]
        again = measure("going on with the solutions not yet caught", uncaught, _UNCAUGHT_SECONDS)
        tallies |= {pair: counts for pair, counts in again.items() if counts.measured}
    strength.generators = {name: len(batch) for name, batch in batches.items()}
    strength.pairings = [_pairing(*pair, counts, len(batches[pair[0]])) for pair, counts in tallies.items()]
    are_all_rated = all(each in generators or each.unspecified for each in problem.generators)
    for each in problem.generators:
        if each.unspecified and (each in generators or are_all_rated):
            strength.notes.append(_note(each, each in generators))


def _pairing(generator: str, solution: str, counts: Tally, generated: int) -> Pairing:
    return Pairing(
        generator=generator,
        solution=solution,
        measured=counts.measured,
        caught=len(counts.catches),
        first_catch=min(counts.catches) + 1 if counts.catches else None,
        verdicts=dict(Counter(counts.catches.values())),
        too_large=generated - counts.taken,
        out_of_time=counts.taken - counts.measured,
    )


def _note(generator: Generator, measured: bool) -> str:
    consequence = "its catches are unspecified" if measured else "it is measured only when named"
    return f"{generator.name} makes inputs that are not known to be valid, so {consequence}."
