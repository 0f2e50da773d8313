"""Probes: a fixed set of small cases, with the answers of each known-wrong solution recorded ahead of time.

Naming a fault then costs one run of the user's solution, and none of the library.
"""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from random import Random

import msgspec

from harness.execution import Builder, Runner
from harness.files import read_text
from harness.model import HarnessError, Limits, Verdict
from harness.problem import Declared, Problem

_FROM_EACH_GENERATOR = 400
_PILOT = 1000
_ORDINARY = 200
_FOR_EACH_FAULT = 36
_FOR_EACH_PAIR = 16
_ROUNDS = 12
_MUTANTS = 1000
_PARENTS = 60
_BATCH_LIMITS = Limits(seconds=120, megabytes=1024)


class KnownFault(msgspec.Struct, frozen=True):
    summary: str
    answers: dict[int, list[str]]
    """By probe: its answer, then its other answers on the probe's twins. Left out where all of them are right."""


class Probes(msgspec.Struct, frozen=True):
    cases: list[str]
    """Smallest first, so that a slow solution answers as many as it can."""
    answers: list[str]
    faults: dict[str, KnownFault]


def load_probes(path: Path) -> Probes:
    try:
        probes = msgspec.json.decode(read_text(path), type=Probes)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise HarnessError(f"{path} is damaged ({error}): record it again with `harness probes`") from error
    if len(probes.cases) != len(probes.answers):
        raise HarnessError(f"{path} does not have one answer for each case: record it again with `harness probes`")
    return probes


def record_probes(problem: Problem, builder: Builder, runner: Runner, seed: int) -> str:
    """The text of a new probes file. The same problem, library and seed give the same text."""
    library = [known for known in problem.solutions if known.library and known.verdicts == (Verdict.WA,)]
    if not (library and problem.batchable and problem.has_reference):
        raise HarnessError(
            f"{problem.id} cannot have probes: they need a reference, inputs that hold several cases, "
            'and solutions in wrong/ that declare verdicts = ["WA"]'
        )
    search = _Search(problem, builder, runner, Random(seed), library)
    library = [known for known in library if search.answers_each_case(known)]

    chosen = search.rng.sample(search.pool, min(_ORDINARY, len(search.pool)))
    for known in library:
        chosen += search.telling_apart(known, None, _FOR_EACH_FAULT)
    library = [known for known in library if any(search.contrasts(known, None, chosen))]
    for one, other in combinations(library, 2):
        if (missing := _FOR_EACH_PAIR - search.contrasts(one, other, chosen).count(1)) > 0:
            chosen += search.telling_apart(one, other, missing)

    cases = sorted(dict.fromkeys(chosen), key=problem.size)
    right = search.answers(None, cases)
    faults = {}
    for known in library:
        spreads = [list(dict.fromkeys(spread)) for spread in search.spreads(known, cases)]
        wrong = {index: spread for index, spread in enumerate(spreads) if spread != [right[index]]}
        faults[known.name] = KnownFault(known.summary, wrong)
    probes = Probes(cases, list(problem.solve(cases).answers or ()), faults)
    return msgspec.json.encode(probes).decode() + "\n"


class _Search:
    """Looks for cases on which two solutions differ, asking each one about a case once. None is the reference."""

    def __init__(
        self, problem: Problem, builder: Builder, runner: Runner, rng: Random, library: Sequence[Declared]
    ) -> None:
        self.problem, self.builder, self.runner, self.rng = problem, builder, runner, rng
        self._max_size = min((known.max_size for known in library if known.max_size), default=None)
        self._answers: dict[Declared | None, dict[str, str]] = {}
        self._twins: dict[str, list[str]] = {}
        cases = [case for test in problem.tests for case in problem.split(read_text(test.input))]
        for generator in problem.generators:
            if not generator.large:
                cases += generator.make(rng.getrandbits(63), min(_FROM_EACH_GENERATOR, 4 * generator.chunk))
        self.pool = self._usable(cases)

    def _usable(self, cases: Sequence[str]) -> list[str]:
        small = [case for case in cases if not self._max_size or self.problem.size(case) <= self._max_size]
        return [case for case in dict.fromkeys(small) if not self.problem.open_point(self.problem.join([case]))]

    def _run(self, known: Declared | None, cases: Sequence[str]) -> list[str] | None:
        """One answer for each case, or None when the output does not line up with the cases."""
        right = self.problem.solve(cases).answers
        if right is None:
            return None
        if known is None:
            return [" ".join(answer.split()) for answer in right]
        execution = self.runner.run(self.builder.build(known.path), self.problem.join(cases), _BATCH_LIMITS)
        if execution.verdict is not Verdict.AC:
            raise HarnessError(f"{known.path} declares only WA, but {execution.ending}")
        tokens = execution.stdout.split()
        lengths = [len(answer.split()) for answer in right]
        remaining = iter(tokens)
        if len(tokens) != sum(lengths):
            return None
        return [" ".join(next(remaining) for _ in range(length)) for length in lengths]

    def answers_each_case(self, known: Declared) -> bool:
        """False for a fault of form or of leftover state, where a case has no answer of its own to record."""
        cases = self.rng.sample(self.pool, min(_PILOT, len(self.pool)))
        forward = self._run(known, cases)
        return forward is not None and self._run(known, cases[::-1]) == forward[::-1]

    def answers(self, known: Declared | None, cases: Sequence[str]) -> list[str]:
        given = self._answers.setdefault(known, {})
        if new := [case for case in dict.fromkeys(cases) if case not in given]:
            outputs = self._run(known, new)
            if outputs is None:
                raise HarnessError(f"{known.path if known else 'the reference'} does not give one answer for each case")
            given.update(zip(new, outputs, strict=True))
        return [given[case] for case in cases]

    def spreads(self, known: Declared | None, cases: Sequence[str]) -> list[list[str]]:
        """The answers on each case and its twins: what the mistake may give under another order of ties."""
        self._twins.update({case: [case, *self.problem.twins(case)] for case in cases if case not in self._twins})
        answers = iter(self.answers(known, [twin for case in cases for twin in self._twins[case]]))
        return [[next(answers) for _ in self._twins[case]] for case in cases]

    def contrasts(self, one: Declared, other: Declared | None, cases: Sequence[str]) -> list[float]:
        """For each case, how surely the two differ on it: 1 when they do however each breaks its ties."""
        pairs = zip(self.spreads(one, cases), self.spreads(other, cases), strict=True)
        return [1 - sum(map(theirs.count, ours)) / (len(ours) * len(theirs)) for ours, theirs in pairs]

    def telling_apart(self, one: Declared, other: Declared | None, count: int) -> list[str]:
        """Up to `count` cases of the highest contrast, bred from the best so far when the pool has too few."""
        found: dict[str, float] = {}
        best: list[str] = []
        candidates = self.rng.sample(self.pool, len(self.pool))
        for _ in range(_ROUNDS):
            answers = zip(candidates, self.answers(one, candidates), self.answers(other, candidates), strict=True)
            differing = [case for case, ours, theirs in answers if ours != theirs][: 10 * count]
            found.update(zip(differing, self.contrasts(one, other, differing), strict=True))
            best = sorted(found, key=found.__getitem__, reverse=True)[:_PARENTS]
            if not best or not self.problem.can_mutate or list(found.values()).count(1) >= count:
                break
            candidates = self._usable([self._mutant(self.rng.choice(best)) for _ in range(_MUTANTS)])
        return best[:count]

    def _mutant(self, case: str) -> str:
        """Several changes at a time, since near copies of one case are poor evidence."""
        for _ in range(self.rng.randint(1, 4)):
            case = self.problem.mutate(case, self.rng)
        return case
