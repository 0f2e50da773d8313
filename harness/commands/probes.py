"""`harness probes`, a maintainer's tool: cases that tell the known faults apart, with their answers."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

import msgspec

from harness.files import read_text
from harness.inputs.evolver import Evolver
from harness.judging.judge import Solution
from harness.judging.tasks import Bench
from harness.model import HarnessError, Limits, Verdict
from harness.problem import SolutionFile
from harness.problems.probes import Probes, RecordedFault

_FROM_EACH_GENERATOR = 400
_PILOT = 1000
_ORDINARY = 200
_FOR_EACH_FAULT = 36
_FOR_EACH_PAIR = 16
_ROUNDS = 12
_MUTANTS = 1000
_PARENTS = 60
_BATCH_LIMITS = Limits(seconds=120, megabytes=1024)


def record_probes(bench: Bench, seed: int) -> str:
    """The text of a new probes file. The same problem, library and seed give the same text."""
    problem = bench.problem
    library = [known for known in problem.solutions if known.library and known.verdicts == (Verdict.WA,)]
    if not (library and problem.framing.batches and problem.grader.has_reference):
        raise HarnessError(
            f"{problem.id} cannot have probes: they need a reference, inputs that hold several cases, "
            'and solutions in wrong/ that declare verdicts = ["WA"]'
        )
    search = _Search(bench, Random(seed), library)
    library = [known for known in library if search.answers_each_case(known)]

    chosen = search.rng.sample(search.pool, min(_ORDINARY, len(search.pool)))
    for known in library:
        chosen += search.telling_apart(known, None, _FOR_EACH_FAULT)
    library = [known for known in library if any(search.contrasts(known, None, chosen))]
    for one, other in combinations(library, 2):
        if (missing := _FOR_EACH_PAIR - search.contrasts(one, other, chosen).count(1)) > 0:
            chosen += search.telling_apart(one, other, missing)

    cases = sorted(dict.fromkeys(chosen), key=problem.format.size)
    right = search.answers(None, cases)
    faults = {}
    for known in library:
        spreads = [list(dict.fromkeys(spread)) for spread in search.spreads(known, cases)]
        wrong = {index: spread for index, spread in enumerate(spreads) if spread != [right[index]]}
        faults[known.name] = RecordedFault(known.summary, wrong)
    probes = Probes(cases, list(problem.solve(cases).answers or ()), faults)
    return msgspec.json.encode(probes).decode() + "\n"


class _Search:
    """Looks for cases on which two solutions differ, asking each one about a case once. None is the reference."""

    def __init__(self, bench: Bench, rng: Random, library: Sequence[SolutionFile]) -> None:
        self.bench, self.problem, self.rng = bench, bench.problem, rng
        self._max_size = min((known.max_size for known in library if known.max_size), default=None)
        self._answers: dict[SolutionFile | None, dict[str, str]] = {}
        self._twins: dict[str, list[str]] = {}
        cases = [case for test in self.problem.tests for case in self.problem.framing.split(read_text(test.input))]
        for generator in self.problem.small_generators:
            cases += generator.make(rng.getrandbits(63), min(_FROM_EACH_GENERATOR, 4 * generator.chunk))
        self.pool = list(filter(self._is_usable, dict.fromkeys(cases)))

    def _is_usable(self, case: str) -> bool:
        format = self.problem.format
        return (not self._max_size or format.size(case) <= self._max_size) and not format.doubt(case)

    def _run(self, known: SolutionFile | None, cases: Sequence[str]) -> list[str] | None:
        """One answer for each case, or None when the output does not line up with the cases."""
        batch = self.problem.solve(cases)
        if batch.answers is None:
            return None
        if known is None:
            return [" ".join(answer.split()) for answer in batch.answers]
        trial = self.bench.judge(Solution(known, self.bench.builder.build(known.path), _BATCH_LIMITS)).run(batch)
        if trial.execution.verdict is not Verdict.AC:
            raise HarnessError(f"{known.path} declares only WA, but {trial.execution.ending}")
        return trial.outputs

    def answers_each_case(self, known: SolutionFile) -> bool:
        """False for a fault of form or of leftover state, where a case has no answer of its own to record."""
        cases = self.rng.sample(self.pool, min(_PILOT, len(self.pool)))
        forward = self._run(known, cases)
        return forward is not None and self._run(known, cases[::-1]) == forward[::-1]

    def answers(self, known: SolutionFile | None, cases: Sequence[str]) -> list[str]:
        given = self._answers.setdefault(known, {})
        if new := [case for case in dict.fromkeys(cases) if case not in given]:
            outputs = self._run(known, new)
            if outputs is None:
                raise HarnessError(f"{known.path if known else 'the reference'} does not give one answer for each case")
            given.update(zip(new, outputs, strict=True))
        return [given[case] for case in cases]

    def spreads(self, known: SolutionFile | None, cases: Sequence[str]) -> list[list[str]]:
        """The answers on each case and its twins: what the mistake may give under another order of ties."""
        self._twins.update(
            {case: [case, *self.problem.format.twins(case)] for case in cases if case not in self._twins}
        )
        answers = iter(self.answers(known, [twin for case in cases for twin in self._twins[case]]))
        return [[next(answers) for _ in self._twins[case]] for case in cases]

    def contrasts(self, one: SolutionFile, other: SolutionFile | None, cases: Sequence[str]) -> list[float]:
        """For each case, how surely the two differ on it: 1 when they do however each breaks its ties."""
        pairs = zip(self.spreads(one, cases), self.spreads(other, cases), strict=True)
        return [1 - sum(map(theirs.count, ours)) / (len(ours) * len(theirs)) for ours, theirs in pairs]

    def telling_apart(self, one: SolutionFile, other: SolutionFile | None, count: int) -> list[str]:
        """Up to `count` cases of the highest contrast, bred from the best so far when the pool has too few."""
        evolver, candidates = Evolver(self.rng, _PARENTS), self.rng.sample(self.pool, len(self.pool))
        for _ in range(_ROUNDS):
            answers = zip(candidates, self.answers(one, candidates), self.answers(other, candidates), strict=True)
            differing = [case for case, ours, theirs in answers if ours != theirs][: 10 * count]
            evolver.tell(zip(differing, self.contrasts(one, other, differing), strict=True))
            if sum(contrast == 1 for _, contrast in evolver.ranked()) >= count:
                break
            candidates = evolver.ask(self.problem.format, _MUTANTS, self._is_usable)
        return [case for case, _ in evolver.ranked()[:count]]
