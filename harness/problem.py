"""The one contract that built-in problems, users' problems and imported packages all meet.

A *case* is text: one test case, without the count or end mark that frames a whole input. A problem that cannot split
its inputs treats a whole input as one case. It may use subclasses of `str` to remember how a case was made; the engine
hands them back untouched. Every method may be called from several threads at once.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from harness.files import encode
from harness.model import Limits, Picture, Verdict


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
    unspecified: bool = False
    """Its cases touch a point that the statement leaves open."""
    ordered: bool = False
    """Neighbouring cases expose leftover state, in groups that start afresh every 2 cases."""


@dataclass(frozen=True)
class Enumeration:
    """Every case of some kind, by index."""

    claim: str
    """What has been exhausted once this and all the enumerations before it have passed."""
    count: int
    make: Callable[[int, int], list[str]]
    """(start, stop) -> those cases."""


@dataclass(frozen=True)
class Layout:
    """A way of writing an input that the statement leaves open, such as CRLF."""

    open_point: str
    write: Callable[[Sequence[str]], str]


@dataclass(frozen=True)
class StoredTest:
    """A whole input in a file, with its answer in another."""

    name: str
    input: Path
    answer: Path | None
    """None to ask the reference."""


@dataclass(frozen=True)
class Declared:
    """A solution that comes with its problem, and what it is expected to do."""

    name: str
    path: Path
    summary: str = ""
    """Its method or, for a known-wrong solution, its mistake."""
    verdicts: tuple[Verdict, ...] = (Verdict.AC,)
    """It does as it declares when it earns any one of these."""
    tolerated: tuple[Verdict, ...] = ()
    """Verdicts that it may also earn on some tests. With any listed, AC included, it is run on every stored test."""
    max_size: int | None = None
    seconds: float | None = None
    megabytes: float | None = None
    library: bool = False
    """It is a known-wrong solution, which runs only when it is named."""
    extra_sources: tuple[Path, ...] = ()
    obstacle: str = ""
    """Why it cannot be run, if that is known beforehand."""


@dataclass(frozen=True)
class Block:
    """Cases, with their right answers where these are known case by case."""

    cases: Sequence[str]
    answers: Sequence[str] | None = None

    def __getitem__(self, span: slice) -> "Block":
        return Block(self.cases[span], None if self.answers is None else self.answers[span])

    def __len__(self) -> int:
        return len(self.cases)

    def pick(self, indices: Sequence[int]) -> "Block":
        answers = None if self.answers is None else [self.answers[index] for index in indices]
        return Block([self.cases[index] for index in indices], answers)

    @staticmethod
    def chain(blocks: Sequence["Block"]) -> "Block":
        if len(blocks) == 1:
            return blocks[0]
        cases = [case for block in blocks for case in block.cases]
        if any(block.answers is None for block in blocks):
            return Block(cases)
        return Block(cases, [answer for block in blocks for answer in block.answers or ()])


class Problem(ABC):
    id: str
    """Safe as a folder name. Saved findings are kept under it, so two different problems must not share one."""
    title: str
    limits: Limits
    arguments: tuple[str, ...] = ()
    """The command-line words that name this problem again."""
    size_unit: str = "bytes"
    batchable: bool = False
    """`join` takes several cases."""
    max_cases: int = 1
    """The most cases that one valid input holds."""
    has_reference: bool = True
    """`solve` and `expected` work on any valid case."""
    pure_python: bool = False
    """Generating and solving start no program, so they may move to a forked process."""
    can_mutate: bool = False
    glance_size: int = 25
    """A case up to this size is taken in at a glance. Shrinking tries much harder while it is a little above."""

    @property
    def generators(self) -> Sequence[Generator]:
        return ()

    @property
    def enumerations(self) -> Sequence[Enumeration]:
        """Smallest first."""
        return ()

    @property
    def layouts(self) -> Sequence[Layout]:
        return ()

    @property
    def tests(self) -> Sequence[StoredTest]:
        """The samples, named `sample...`, then the shipped cases, cheapest first. Each is fed exactly as it is."""
        return ()

    @property
    def solutions(self) -> Sequence[Declared]:
        return ()

    @property
    def goals(self) -> Mapping[str, Callable[[Sequence[str]], Sequence[float]]]:
        """The extremes that guided search climbs toward: each gives a score to every case."""
        return {}

    @property
    def probes(self) -> Path | None:
        """The file that records how each known-wrong solution answers a fixed set of cases."""
        return None

    @property
    def package_files(self) -> Path | None:
        """The folder with what only an ICPC package needs: `statement.tex`, and an input validator that exits 42."""
        return None

    def limits_for(self, language: str) -> Limits:
        return self.limits

    def join(self, cases: Sequence[str]) -> str:
        """The whole input that holds these cases."""
        (case,) = cases
        return case

    def split(self, text: str) -> list[str]:
        """The cases of an input as people save it, each in clean form. Raises InvalidInput."""
        return [text]

    def open_point(self, text: str) -> str:
        """Why a failure on this whole input is `unspecified`; empty when the statement covers the input."""
        return ""

    @abstractmethod
    def solve(self, cases: Sequence[str]) -> Block:
        """The cases with their right answers. Raises JuryFault.

        Each answer ends in a newline, and together they make the right output for `join(cases)`. Where an output
        cannot be cut into answers, the block has none, and the problem overrides `expected`.
        """

    def expected(self, block: Block) -> str:
        """The right output for the input that holds this block's cases. Raises JuryFault."""
        assert block.answers is not None
        return "".join(block.answers)

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        """None when `actual` is a right output for the input `text`; else a checker's reason, or "" if it has none."""
        if actual == expected:
            return None
        tokens = encode(expected).split()
        # Splitting no further than needed keeps a flood of tokens from filling our memory.
        return None if encode(actual).split(maxsplit=len(tokens)) == tokens else ""

    def audit(self, cases: Sequence[str]) -> None:  # noqa: B027 - a problem may have no second opinion
        """Raise JuryFault if a second opinion does not bear out the answers to these cases.

        Each run calls it on a few small cases, and on each finding before the solution is accused.
        """

    def size(self, case: str) -> int:
        return len(case)

    def rank(self, case: str) -> tuple[int, ...]:
        """The ordering that every shrinking step must lower."""
        return (self.size(case), sum(encode(case)))

    def smaller(self, case: str) -> Iterable[str]:
        """Valid cases like this one but simpler, the boldest first. It opens no new open point.

        It may be lazy. One whose rank is not lower is dropped, so a slow search can yield the case itself to let the
        engine look at the clock.
        """
        return ()

    def mutate(self, case: str, rng: Random) -> str:
        """A valid case near this one. It opens no new open point."""
        return case

    def twins(self, case: str) -> Sequence[str]:
        """Cases with the same answer by symmetry, on which a solution breaks its ties in other ways."""
        return ()

    def draw(self, case: str) -> Picture | None:
        return None

    def notes(self) -> Sequence[str]:
        """What the problem learned during a run that its user should know."""
        return ()

    def close(self) -> None:  # noqa: B027 - most problems hold nothing
        """End any process that the problem started."""
