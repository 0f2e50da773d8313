"""A problem made of programs. A case is a whole input, whose format the harness does not know."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Protocol

from harness.compare import Comparison
from harness.custom.checker import Checker
from harness.custom.generator import CaseSource, Generated
from harness.custom.reference import Reference
from harness.custom.shrinking import schedule
from harness.custom.shrinking.draws import Drawn, shrink_draws
from harness.custom.shrinking.text import Edited, shrink_text
from harness.model import HarnessError, InvalidInput, JuryFault, Limits
from harness.problem import Block, Declared, Generator, Problem, StoredTest

DEFAULT_LIMITS = Limits(seconds=2, megabytes=256)

_SILENT_CHUNKS = 16
_ROUNDED = Comparison(case_sensitive=True, absolute=1e-4, relative=1e-4)
_QUIET_SECONDS = 0.2
_NONSENSE = "@?! -987654321 @?!\n"


class InputRules(Protocol):
    name: str

    def objection(self, text: str) -> str | None:
        """None for a valid input; else the rule that it breaks."""


@dataclass(frozen=True)
class Supply:
    """A generator, and how it is to be used."""

    source: CaseSource
    purpose: str = "your generator"
    large: bool = False


@dataclass(frozen=True)
class Jury:
    """What a problem is made of. All of it is optional."""

    supplies: Sequence[Supply] = ()
    reference: Reference | None = None
    validators: Sequence[InputRules] = ()
    checker: Checker | None = None
    comparison: Comparison = field(default_factory=lambda: Comparison(case_sensitive=True))
    tests: Sequence[StoredTest] = ()
    solutions: Sequence[Declared] = ()


class ProgramProblem(Problem):
    chunk = 16
    large_chunk = 3

    def __init__(self, id: str, title: str, arguments: Sequence[str], limits: Limits, jury: Jury) -> None:
        self.id, self.title, self.arguments, self.limits = id, title, tuple(arguments), limits
        self.jury = jury
        self.has_reference = jury.reference is not None
        self._notes: dict[str, None] = {}

    @cached_property
    def generators(self) -> Sequence[Generator]:
        return [
            Generator(
                supply.source.stem,
                supply.purpose,
                partial(self._make, supply.source),
                chunk=self.large_chunk if supply.large else self.chunk,
                large=supply.large,
            )
            for supply in self.jury.supplies
        ]

    @property
    def tests(self) -> Sequence[StoredTest]:
        return self.jury.tests

    @property
    def solutions(self) -> Sequence[Declared]:
        return self.jury.solutions

    def _make(self, source: CaseSource, seed: int, count: int) -> list[str]:
        cases = source.make(seed, count)
        for case in cases:
            if rule := self.broken_rule(case):
                seeded = f" with the seed {case.argument}" if isinstance(case, Generated) else ""
                raise JuryFault(source.name, f"wrote an input{seeded} that {rule}", str(case))
        return cases

    def broken_rule(self, text: str) -> str:
        """Who rejects this input, and why; empty when nobody does. Raises JuryFault."""
        for validator in self.jury.validators:
            if (rule := validator.objection(text)) is not None:
                return f"{validator.name} rejects: {rule}"
        return ""

    def is_valid(self, text: str) -> bool:
        with suppress(JuryFault):
            return not self.broken_rule(text)
        return False

    def split(self, text: str) -> list[str]:
        lines = [line.rstrip(" \t\r") for line in text.removeprefix("\ufeff").split("\n")]
        as_saved = text.removeprefix("\ufeff").replace("\r\n", "\n")
        rule = ""
        # A strict validator refuses the spaces and line ends that editors leave, but spaces may be part of an input.
        for case in dict.fromkeys([as_saved, "\n".join(lines).rstrip("\n") + "\n"]):
            if not (rule := self.broken_rule(case)):
                return [case]
        raise InvalidInput(rule)

    def solve(self, cases: Sequence[str]) -> Block:
        return Block(cases, [self.answer(case) for case in cases])

    def answer(self, text: str, seconds: float | None = None) -> str:
        """The reference's output for a whole input. Raises JuryFault, also if the checker rejects it."""
        if self.jury.reference is None:
            raise HarnessError("there is no reference to give the right answer: name one with --reference")
        answer = self.jury.reference.answer(text, seconds)
        if not answer.strip() and self._is_mute:
            raise JuryFault(self.jury.reference.name, "prints nothing: it must write its answer to stdout", str(text))
        if self.jury.checker:
            self.jury.checker.confirm(text, answer)
        return answer

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        checker = self.jury.checker
        if checker is None:
            return self._compare(expected, actual)
        if not self.has_reference:
            if actual.split() == expected.split():
                return None
            # A checker may take the jury's output on trust, so each output gets a turn at being judged.
            reason = checker.difference(text, expected, actual)
            return checker.difference(text, actual, expected) if reason is None else reason
        checker.confirm(text, expected)
        return None if actual == expected else checker.objection(text, expected, actual)

    def _compare(self, expected: str, actual: str) -> str | None:
        comparison = self.jury.comparison
        reason = comparison.objection(expected, actual)
        if reason and comparison.absolute is None and "." in expected and not _ROUNDED.objection(expected, actual):
            return f"{reason}. If rounding is allowed, give a tolerance, such as --tolerance 1e-6"
        return reason

    def audit(self, cases: Sequence[str]) -> None:
        """A reference that answers one input in two ways cannot accuse anyone."""
        if (reference := self.jury.reference) is None:
            return
        for case in cases[:2]:
            if self.objection(case, self.answer(case), reference.answer_again(case)) is not None:
                raise JuryFault(reference.name, "gave two different answers to the same input", str(case))

    @cached_property
    def _is_mute(self) -> bool:
        """Such a reference would pass a solution that, like it, writes to a file."""
        reference = self.jury.reference
        assert reference
        small = [generator for generator in self.generators if not generator.large]
        cases = (case for seed in range(_SILENT_CHUNKS) for generator in small for case in generator.make(seed, 16))
        return bool(small) and not any(reference.answer(case).strip() for case in cases)

    def rank(self, case: str) -> tuple[int, ...]:
        return schedule.rank(case)

    def smaller(self, case: str) -> Iterator[str]:
        """When no candidate has come for a while, it yields the case itself, so that the engine can watch the time."""
        last = time.monotonic()
        for candidate in self._candidates(case):
            if candidate is not None or time.monotonic() - last > _QUIET_SECONDS:
                yield case if candidate is None else candidate
                last = time.monotonic()

    def _candidates(self, case: str) -> Iterator[str | None]:
        drawn: Iterable[Drawn | None] = ()
        if isinstance(case, Drawn):
            drawn = shrink_draws(case, case.tape, case.replay)
        elif isinstance(case, Generated) and (recording := case.source.record(case)):
            drawn = shrink_draws(case, *recording)
        for candidate in drawn:
            yield candidate if candidate is not None and self.is_valid(candidate) else None
        if isinstance(case, Edited) or self.trusts_validators:
            yield from shrink_text(case, self.is_valid)

    @cached_property
    def trusts_validators(self) -> bool:
        """Whether an input that no generator wrote may be called valid."""
        if self.jury.validators and self.is_valid("") and self.is_valid(_NONSENSE):
            names = " and ".join(validator.name for validator in self.jury.validators)
            self.note(f"{names} accepts an empty input and nonsense too, so it was not used to shrink inputs")
            return False
        return bool(self.jury.validators)

    def note(self, note: str) -> None:
        self._notes[note] = None

    def notes(self) -> Sequence[str]:
        return [*(note for supply in self.jury.supplies for note in supply.source.notes()), *self._notes]

    def close(self) -> None:
        for supply in self.jury.supplies:
            supply.source.close()
