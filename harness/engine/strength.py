"""Which generator catches which known-wrong solution, how often and how soon."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from harness.engine.contestant import Contestant
from harness.engine.entries import Entry, build_entries, find_entries
from harness.engine.session import Session
from harness.engine.stream import find_generator, make_block, rounds
from harness.engine.tally import Tally
from harness.files import as_unicode
from harness.model import HarnessError, Verdict
from harness.problem import Block, Generator
from harness.record import Pairing, Strength

DEFAULT_CASES = 1000
MOST_CASES = 1_000_000
"""The cases of one generator are held in memory while every solution answers them."""
_UNBATCHED_CASES = 50
_PAIR_SECONDS = 0.05
_UNCAUGHT_SECONDS = 1.0
"""For each generator, when the first pass has not caught a solution at all."""


@dataclass(frozen=True)
class _Pair:
    generator: str
    generated: int
    tally: Tally

    def result(self) -> Pairing:
        tally = self.tally
        return Pairing(
            generator=as_unicode(self.generator),
            solution=as_unicode(tally.contestant.name),
            measured=tally.measured,
            caught=len(tally.catches),
            first_catch=min(tally.catches) + 1 if tally.catches else None,
            verdicts=dict(Counter(tally.catches.values())),
            too_large=self.generated - len(tally.block),
            out_of_time=len(tally.block) - tally.measured,
        )


def known_wrong(session: Session) -> list[Contestant]:
    """The solutions that the options name or, with none named, all those of the problem that are meant to fail."""
    if session.options.solutions:
        entries, _ = find_entries(session)
    else:
        wrong = [each for each in session.problem.solutions if Verdict.AC not in each.verdicts]
        entries = [Entry(each.name, each.path, each) for each in wrong]
    if not entries:
        raise HarnessError(f"problem {session.problem.id} has no known-wrong solution: name one with --solution")
    contestants = build_entries(session, entries)
    for entry in entries:
        if entry.compile_error:
            raise HarnessError(f"{entry.path} does not compile:\n{entry.compile_error.output}")
        if entry.obstacle:
            raise entry.obstacle
    return contestants


def first_cases(session: Session, generator: Generator, count: int) -> Block:
    """The start of the stream that `run` and `gen` take from this generator."""
    stream = rounds([generator], session.options.seed, min(count, generator.chunk) if generator.large else count)
    return Block.chain([session.compute(make_block, chunk) for chunks in stream for chunk in chunks])


def measure_strength(session: Session, names: Sequence[str]) -> Strength:
    """With a number of cases in the options, all are measured. Without, each pair stops after a little CPU time."""
    problem, options = session.problem, session.options
    generators = [find_generator(problem, name) for name in dict.fromkeys(names)]
    generators = generators or [each for each in problem.generators if not each.unspecified]
    if not generators or not problem.has_reference:
        raise HarnessError(f"problem {problem.id} needs a generator and a reference before strength can be measured")
    count = options.cases or (DEFAULT_CASES if problem.batchable else _UNBATCHED_CASES)
    if count * len(generators) > MOST_CASES:
        raise HarnessError(f"{count:,} cases of each generator would pass the limit of {MOST_CASES:,} in all")
    contestants = known_wrong(session)
    session.progress("generating", None, 0)
    blocks = session.each(lambda generator: first_cases(session, generator, count), generators)
    pairs = [
        _Pair(generator.name, len(block), Tally(contestant, contestant.takes(block)))
        for generator, block in zip(generators, blocks, strict=True)
        for contestant in contestants
    ]
    tallies = [pair.tally for pair in pairs]
    if options.cases:
        _advance(session, "measuring", tallies, math.inf, math.inf)
    else:
        _advance(session, "measuring", tallies, _PAIR_SECONDS, problem.limits.seconds)
        caught = {tally.contestant for tally in tallies if tally.catches}
        uncaught = [tally for tally in tallies if tally.contestant not in caught]
        _advance(session, "going on with the solutions not yet caught", uncaught, _UNCAUGHT_SECONDS, math.inf)
    return Strength(
        problem=as_unicode(problem.id),
        title=as_unicode(problem.title),
        seed=options.seed,
        generators={as_unicode(pair.generator): pair.generated for pair in pairs},
        solutions=[as_unicode(contestant.name) for contestant in contestants],
        pairings=[pair.result() for pair in pairs],
        notes=[
            as_unicode(_note(each, each in generators))
            for each in problem.generators
            if each.unspecified and (each in generators or not names)
        ],
    )


def _advance(session: Session, title: str, tallies: Sequence[Tally], allowance: float, longest_run: float) -> None:
    finished: list[Tally] = []

    def advance(tally: Tally) -> None:
        session.progress(title, len(finished) / len(tallies), sum(each.measured for each in tallies))
        tally.advance(allowance, longest_run)
        finished.append(tally)

    session.each(advance, tallies)


def _note(generator: Generator, measured: bool) -> str:
    consequence = "its catches are unspecified" if measured else "it is measured only when named"
    return f"{generator.name} makes inputs that the statement leaves open, so {consequence}."
