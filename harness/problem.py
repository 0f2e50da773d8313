"""A problem: limits, a format, a framing, a grader and sources of cases. Loaders pick the parts, in any mix."""

import hashlib
import itertools
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar, final

from msgspec import structs

from harness.demands import Demand, TimeRule
from harness.files import encode
from harness.graders.grader import WRONG_ANYWAY, Grader
from harness.inputs.case import Batch, Case, Doubt, Origin, Seeds, cases_from
from harness.inputs.format import Format
from harness.inputs.framing import Framing
from harness.inputs.test_files import pair_up
from harness.jury.generated import Generated
from harness.model import HarnessError, Limits, Scope, Verdict
from harness.scoring import TestGroup

Item = TypeVar("Item")


@dataclass(frozen=True)
class Generator:
    name: str
    purpose: str
    make: Callable[[int, int], list[str]]
    """(seed, count) -> that many cases, the same ones every time. The seed is below 2**63."""
    chunk: int = 256
    """The most cases to ask for at once: about a tenth of a second's work, solving included."""
    large: bool = False
    """Its cases are costly. Each runs alone, and a run takes only `chunk` of them, so those must cover its purpose."""
    late: bool = False
    """Some of its cases are costly, so it sits out most rounds."""
    unspecified: bool = False
    """Its cases touch a point that the statement leaves open."""
    open_point: str = ""
    """Which, where the format cannot tell."""
    ordered: bool = False
    """Neighbouring cases expose leftover state, in groups that start afresh every 2 cases."""
    widest: int = 0
    """If above `chunk`, a long search asks for ever more, up to this many: its cases are cheaper in bulk."""
    own: Generated | None = None
    """For a user's program, whose `make` it has."""
    version: str = ""
    """For a user's program: a digest of its text."""

    def cases(self, seed: int, count: int) -> list[Case]:
        if self.own is None:
            doubt = Doubt(Scope.UNSPECIFIED, self.open_point) if self.open_point else None
            return cases_from(Origin(self.name, doubt=doubt), self.make(seed, count))
        seeds = self.own.program.seeds(seed, count)
        return self.seeded_cases(self.own.inputs(seeds), seeds)

    def seeded_cases(self, texts: Sequence[str], seeds: Sequence[Seeds]) -> list[Case]:
        """An empty text is no case: the generator has given up on that seed, or its input was dropped."""
        return [Case(text, Origin(self.name, seeds=each)) for text, each in zip(texts, seeds, strict=True) if text]


@dataclass(frozen=True)
class Enumeration:
    """Every case of some kind, by index."""

    claim: str
    """What has been exhausted once this and all the enumerations before it have passed."""
    count: int
    make: Callable[[int, int], list[str]]
    """(start, stop) -> those cases."""


@dataclass(frozen=True)
class CaseSources:
    """The like-named parts of a problem."""

    generators: Sequence[Generator]
    shapes: Sequence[Generator] = ()
    enumerations: Iterable[Enumeration] = ()


class Lazily(Generic[Item]):
    """Items that are costly to make. Each is made when it is first reached, and then kept."""

    def __init__(self, items: Iterator[Item]) -> None:
        self._items, self._made = items, list[Item]()

    def __iter__(self) -> Iterator[Item]:
        for place in itertools.count():
            if place == len(self._made):
                self._made += itertools.islice(self._items, 1)
            if place == len(self._made):
                return
            yield self._made[place]


@dataclass(frozen=True)
class StoredTest:
    """A whole input in a file, with its answer in another."""

    name: str
    input: Path
    answer: Path | None
    """None to ask the reference."""
    verbatim: bool = False
    """Its spacing may be the point, so it is fed byte for byte."""
    twin: str = ""
    """An earlier test that is the same in every way, so that its result serves for this one."""

    @property
    def is_sample(self) -> bool:
        return self.name.startswith("sample")


@dataclass(frozen=True)
class SolutionFile:
    """A solution before it is built and, if it comes with its problem, what it is expected to do."""

    name: str
    path: Path
    summary: str = ""
    """Its method or, for a known-wrong solution, its mistake."""
    verdicts: tuple[Verdict, ...] = ()
    """It does as it declares when it earns any one of these. Empty for a user's file."""
    tolerated: tuple[Verdict, ...] = ()
    """Verdicts that it may also earn on some tests. With any listed, AC included, it is run on every stored test,
    unless it has `demands`."""
    max_size: int | None = None
    seconds: float | None = None
    megabytes: float | None = None
    library: bool = False
    """It is a known-wrong solution, which runs only when it is named."""
    packaged: bool = False
    """It declares what a judge says of it, and a judge has no sanitizers."""
    extra_sources: tuple[Path, ...] = ()
    folder: Path | None = None
    """For a user's program of several files, the folder that names it."""
    obstacle: str = ""
    """Why it cannot be run, if that is known beforehand."""
    demands: tuple[Demand, ...] = ()
    """It must meet these too, and is run on as many tests as it takes to tell."""
    declaration: str = ""
    """What is asked of it, where `verdicts` does not say it."""
    copy_of: Path | None = None
    """The file as its user knows it, where `path` is a copy that its package has added to."""

    def limits_under(self, limits: Limits) -> Limits:
        """The problem's limits, or its own where it declares some."""
        return structs.replace(
            limits, seconds=self.seconds or limits.seconds, megabytes=self.megabytes or limits.megabytes
        )


class Habits:
    """Rules that all the samples obey, though nobody has stated them. This one knows of none."""

    def broken_by(self, text: str) -> list[str]:
        return []

    def bend(self, text: str) -> str | None:
        """An input near this one that keeps them all, if there is one."""
        return text


@dataclass(frozen=True)
class Assumptions:
    """What we could not read from a statement. The search goes on as usual, but what it finds accuses nobody."""

    about_inputs: Sequence[str] = ()
    about_outputs: str = ""
    samples: frozenset[tuple[str, ...]] = frozenset()
    """The words of each input that is known to be valid."""
    leave_outputs_unchecked: bool = False
    """An output that passes may still be wrong."""
    habits: Habits = field(default_factory=Habits)

    def behind(self, text: str, verdict: Verdict, objection: str) -> list[str]:
        """Those on which a failure on this input rests."""
        found = list(self.about_inputs) if self.about_inputs and tuple(text.split()) not in self.samples else []
        if found and (broken := self.habits.broken_by(text)):
            found.append(f"Unlike every sample, this input breaks {', '.join(f'`{rule}`' for rule in broken)}.")
        return found + self.behind_output(verdict, objection)

    def behind_output(self, verdict: Verdict, objection: str) -> list[str]:
        is_needed = self.about_outputs and verdict is Verdict.WA and not objection.endswith(WRONG_ANYWAY)
        return [self.about_outputs] if is_needed else []


@final
@dataclass(frozen=True, kw_only=True)
class Problem:
    id: str
    """Safe as a folder name. Its first saved finding starts a folder of this name."""
    title: str
    limits: Limits
    format: Format
    framing: Framing
    grader: Grader

    generators: Sequence[Generator] = ()
    enumerations: Iterable[Enumeration] = ()
    """Smallest first."""
    tests: Sequence[StoredTest] = ()
    """Cheapest first."""
    scoring: TestGroup | None = None
    """On a scored problem, how the results on `tests` add up."""
    shapes: Sequence[Generator] = ()
    """For timing: each gives one kind of hard case at every size. With none, the generators and tests serve."""
    is_explored: bool = False
    """Its generators come from a spec. They may repeat themselves, and cases whose answers stand out are mutated."""

    assumptions: Assumptions = field(default_factory=Assumptions)
    drafted_spec: str = ""
    """A spec that we wrote, for its user to keep and edit."""

    marks: Sequence[str] = ()
    """Two problems that share one of these are the same problem, and share their saved findings."""
    local_marks: Sequence[str] = ()
    """These count only between problems with the same id or the same folder."""
    folder: Path | None = None
    """Where it lives, if no other problem is likely to take that place."""
    solutions: Sequence[SolutionFile] = ()
    as_submitted: Callable[[SolutionFile], SolutionFile] = lambda file: file
    """A solution with whatever this problem's judge adds to it."""
    probes: Path | None = None
    """The file that records how each known-wrong solution answers a fixed set of cases."""
    package_files: Path | None = None
    """The folder with what only an ICPC package needs: `statement.tex`, and an input validator that exits 42."""
    limits_by_language: Callable[[str], Limits] | None = None
    time_rule: TimeRule | None = None
    file_io: bool = False
    """Solutions may read and write named files."""
    shrinking_advice: str = ""
    """What would let a failing input that is still long shrink further."""
    arguments: tuple[str, ...] = ()
    """The command-line words that name it again."""
    notes: list[str] = field(default_factory=list)
    """What its parts have learned in this process, and its user should know."""
    caveats: Sequence[str] = ()
    """Why a pass is worth less than it sounds."""
    closers: Sequence[Callable[[], None]] = ()
    """Each ends the processes that one of its parts started."""

    def limits_for(self, language: str) -> Limits:
        if self.time_rule:
            return self.time_rule.limits()
        return self.limits_by_language(language) if self.limits_by_language else self.limits

    def generator(self, name: str) -> Generator:
        for generator in (*self.generators, *self.shapes):
            if generator.name == name:
                return generator
        names = ", ".join(generator.name for generator in self.generators) or "none"
        raise HarnessError(f"problem {self.id} has no generator named {name}; it has: {names}")

    def enumeration(self, tier: int) -> Enumeration | None:
        return next(itertools.islice(self.enumerations, tier, None), None)

    @property
    def small_generators(self) -> list[Generator]:
        """Those that a search draws on without end."""
        return [each for each in self.generators if not each.large and not each.unspecified]

    @property
    def large_generators(self) -> list[Generator]:
        return [each for each in self.generators if each.large and not each.unspecified]

    def solve(self, texts: Sequence[str], source: str = "") -> Batch:
        return self.grader.solve(cases_from(Origin(source), texts))

    def remade(self, case: Case) -> Case:
        """A screened case, as a fresh run of its generator gives it."""
        if case.origin.seeds and (own := self.generator(case.origin.source).own):
            return Case(own.remade(case.origin.seeds, case.text), case.origin)
        return case

    def doubt(self, batch: Batch) -> Doubt | None:
        """Why the input of these cases is not known to be valid."""
        if len(batch) <= self.framing.most_cases:
            for case in batch.cases:
                if doubt := self.format.doubt(case.text):
                    return doubt
        return self.framing.doubt(batch) or next(filter(None, (case.origin.doubt for case in batch.cases)), None)

    def close(self) -> None:
        for close in self.closers:
            close()


def digest(text: str) -> str:
    return hashlib.sha256(encode(text)).hexdigest()


def problem_id(name: str, identity: str) -> str:
    safe = re.sub(r"[^A-Za-z0-9_]+", "-", name).strip("-")[:40] or "problem"
    return f"{safe}-{digest(identity)[:8]}"


def examples(generators: Sequence[Generator]) -> Iterator[str]:
    """A few hundred small inputs, made as they are asked for."""
    for seed in range(16):
        for generator in generators:
            if not generator.large and not generator.late:
                yield from (case.text for case in generator.cases(seed, 16))


def tests_under(folder: Path, prefix: str = "") -> list[StoredTest]:
    """The tests at any depth, smallest first, each named by its path there."""
    tests = []
    for parent, _, names in os.walk(folder):
        files = [Path(parent, name) for name in names if not name.startswith(".")]
        for stem, path, answer in pair_up(filter(Path.is_file, files)):
            tests.append(StoredTest(prefix + stem.relative_to(folder).as_posix(), path, answer))
    return sorted(tests, key=lambda test: (test.input.stat().st_size, test.input))
