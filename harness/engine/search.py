"""The order of the search: the cheapest and likeliest cases first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, takewhile

from harness.engine.contestant import Contestant
from harness.engine.marathon import run_marathon
from harness.engine.probes import load_probes
from harness.engine.session import Session
from harness.engine.special import special_pass
from harness.engine.stream import Chunk, Enumerated, chunk_of, make_block, rounds, streamed_generators
from harness.engine.sweep import Solved, Sweep, Unit
from harness.problem import Block

_ENUMERATED_AT_ONCE = 8192
_SHORT_CASE = 300
"""Cases of fewer characters than this share a process even when their generator calls them large."""
_LAYOUT_CASES = 20


@dataclass
class Search:
    session: Session
    contestants: Sequence[Contestant]
    stored: Sequence[Unit]
    large: list[Solved] = field(default_factory=list)
    """The cases at the bounds, kept for the later passes."""

    @property
    def standing(self) -> list[Contestant]:
        return [contestant for contestant in self.contestants if not contestant.failed]

    def replay(self) -> None:
        self._sweep("replaying stored tests", self.stored)

    def one_generator(self, name: str) -> None:
        problem, options = self.session.problem, self.session.options
        (generator,) = streamed_generators(problem, name)

        def is_open(_: object) -> bool:
            return any(name not in contestant.closed_points for contestant in self.standing)

        units = (
            Unit(chunks, optional=True, batch=1 if generator.large else None, unspecified=generator.unspecified)
            for chunks in takewhile(is_open, rounds([generator], options.seed, options.cases))
        )
        Sweep(self.session, self.contestants, f"searching with {name}").run(units)

    def everything(self) -> None:
        stream = self._stream()
        searching = Sweep(self.session, self.contestants, "searching")
        self._sweep("replaying stored tests", [unit for unit in self.stored if not unit.unspecified])
        for contestant in self.contestants:
            # Slow stored tests must not leave a short run with no generated case.
            contestant.spent = min(contestant.spent, contestant.budget / 2)
        searching.run(next(stream, []) + self._probes())
        if self.standing:
            self._make_large()
            self._sweep("trying the bounds", self._large_units())
            self.session.each(run_marathon, self.standing if self.session.problem.batchable else [])
        if self.standing:
            self._sweep("trying what the statement leaves open", self._open_units())
        searching.run(unit for units in stream for unit in units)
        special_pass(self.session, self.standing, self._special_units)

    @cached_property
    def small_sample(self) -> list[Solved]:
        """The first chunk of each ordinary generator."""
        session = self.session
        generators = streamed_generators(session.problem, session.options.generator)
        chunks = next(rounds(generators, session.options.seed, session.options.cases), [])
        return session.each(self._solve, chunks)

    def _solve(self, chunk: Chunk) -> Solved:
        return Solved(chunk.source, self.session.compute(make_block, chunk))

    def _sweep(self, title: str, units: Sequence[Unit], contestants: Sequence[Contestant] | None = None) -> None:
        Sweep(self.session, contestants or self.contestants, title).run(units, len(units))

    def _probes(self) -> list[Unit]:
        path = self.session.problem.probes
        if path is None or not self.session.options.shipped:
            return []
        probes = load_probes(path)
        return [Unit([Solved("shipped", Block(probes.cases, probes.answers))], optional=True)]

    def _stream(self) -> Iterator[list[Unit]]:
        """Rounds of generated cases. Each tier of the enumeration joins once as many cases have been generated."""
        problem, options = self.session.problem, self.session.options
        tiers = list(enumerate(problem.enumerations))
        generated = 0
        for index, chunks in enumerate(rounds(streamed_generators(problem, None), options.seed, options.cases)):
            generated += sum(chunk.taken for chunk in chunks)
            units = []
            while tiers and (tiers[0][0] == 0 or tiers[0][1].count <= 2 * generated):
                tier, enumeration = tiers.pop(0)
                for start in range(0, enumeration.count, _ENUMERATED_AT_ONCE):
                    stop = min(start + _ENUMERATED_AT_ONCE, enumeration.count)
                    claim = enumeration.claim if stop == enumeration.count else ""
                    units.append(Unit([Enumerated(tier, start, stop)], optional=tier > 0, claim=claim))
            if index == 0 and problem.batchable:
                yield [*units, Unit(chunks, optional=True)]
            else:
                yield [*(Unit([chunk], optional=True) for chunk in chunks), *units]

    def _make_large(self) -> None:
        session = self.session
        generators = [each for each in session.problem.generators if each.large and not each.unspecified]
        session.progress("making the largest cases", None, sum(each.cases for each in self.contestants))
        self.large = session.each(self._solve, [chunk_of(each, session.options.seed, 0) for each in generators])

    def _large_units(self) -> list[Unit]:
        units = []
        for source, block in self.large:
            short = [index for index, case in enumerate(block.cases) if len(case) < _SHORT_CASE]
            if short:
                units.append(Unit([Solved(source, block.pick(short))]))
            units += [Unit([Solved(source, block.pick([index]))]) for index in range(len(block)) if index not in short]
        return units

    def _open_units(self) -> list[Unit]:
        problem, seed = self.session.problem, self.session.options.seed
        units = [unit for unit in self.stored if unit.unspecified]
        units += [Unit([chunk_of(each, seed, 0)], unspecified=True) for each in problem.generators if each.unspecified]
        for generator in islice(streamed_generators(problem, None), 1 if problem.layouts else 0):
            _, block = self._solve(replace(chunk_of(generator, seed, 0), taken=_LAYOUT_CASES))
            units += [Unit([Solved("layouts", block)], layout=layout) for layout in problem.layouts]
        return units

    def _special_units(self) -> list[Unit]:
        """The cases of the early passes, the short ones first. A package may have too many tests to run them all."""
        fixed = [replace(unit, test="") for unit in self.stored if not unit.unspecified] + self._large_units()
        optional = not self.session.problem.batchable
        long = [replace(unit, optional=optional) for unit in fixed if not _is_short(unit)]
        return [unit for unit in fixed if _is_short(unit)] + next(self._stream(), []) + long


def _is_short(unit: Unit) -> bool:
    return all(len(case) < _SHORT_CASE for part in unit.parts if isinstance(part, Solved) for case in part.block.cases)
