"""A case, and a batch of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import NamedTuple

from msgspec import Struct

from harness.model import Scope

Draw = tuple[int, int, int, int]
"""(site, value, low, high): one number that a generator drew, at one place in its source."""
Cursor = tuple[int, ...]
"""A place in a list of edits."""

SAMPLES, SHIPPED, SAVED = "samples", "shipped", "saved"
"""The sources of stored tests."""


class Doubt(NamedTuple):
    """Why an input is not known to be valid."""

    scope: Scope
    reason: str


class Seeds(NamedTuple):
    """What a user's generator was run with."""

    argument: int
    entropy: int
    """What stands in for chance. It is the argument too, unless that has to be small."""


class Origin(Struct, frozen=True):
    source: str
    """The generator, or the kind of stored test. Shrinking keeps it."""
    test: str = ""
    """The stored test that it is, or was shrunk from."""
    doubt: Doubt | None = None
    seeds: Seeds | None = None
    draws: Sequence[Draw] | None = None
    """With `seeds`: the generator gave this text when its draws were replaced by these."""
    cursor: Cursor = ()
    """The edit that made it, from which shrinking goes on."""
    span: tuple[int, int] | None = None
    """With `seeds`: it is only these of the generator's test cases."""


class Case(Struct, frozen=True, gc=False):
    """What is judged as one: a test case or, where the framing cannot split an input, a whole input."""

    text: str
    origin: Origin

    def edited(self, text: str, cursor: Cursor = ()) -> "Case":
        """A case made from this one, which is no generator's output."""
        return Case(text, Origin(self.origin.source, self.origin.test, self.origin.doubt, cursor=cursor))


def cases_from(origin: Origin, texts: Iterable[str]) -> list[Case]:
    return list(map(Case, texts, repeat(origin)))


@dataclass(frozen=True)
class Batch:
    """The cases of one input."""

    cases: Sequence[Case]
    answers: Sequence[str] | None = None
    """One for each case, where the right output is known case by case."""
    layout: str = ""
    """One of the framing's other ways to write the input, such as with CRLF."""
    verbatim: str | None = None
    """The input just as its file has it. It holds for these very cases, and no part of them."""
    answerable: bool = False
    """The reference has answered these cases before, so it is waited for."""

    def __len__(self) -> int:
        return len(self.cases)

    def __getitem__(self, span: slice) -> "Batch":
        cases = self.cases[span]
        if len(cases) == len(self.cases):
            return self
        return Batch(cases, None if self.answers is None else self.answers[span], self.layout, None, self.answerable)

    @property
    def texts(self) -> list[str]:
        return [case.text for case in self.cases]

    @property
    def source(self) -> str:
        """That of the last case, which in a failing batch is the one that fails."""
        return self.cases[-1].origin.source

    def pick(self, indices: Sequence[int]) -> "Batch":
        answers = None if self.answers is None else [self.answers[index] for index in indices]
        return Batch([self.cases[index] for index in indices], answers, self.layout, None, self.answerable)

    def singles(self) -> list["Batch"]:
        return self.cut(1)

    def cut(self, width: int) -> list["Batch"]:
        return [self[start : start + width] for start in range(0, len(self), width)]

    @staticmethod
    def chain(batches: Sequence["Batch"]) -> "Batch":
        if len(batches) == 1:
            return batches[0]
        cases: list[Case] = []
        answers: list[str] = []
        for batch in batches:
            cases += batch.cases
            answers += batch.answers or ()
        layout, answerable = batches[0].layout if batches else "", all(batch.answerable for batch in batches)
        return Batch(cases, answers if len(answers) == len(cases) else None, layout, None, answerable)

    def written_as(self, layout: str) -> "Batch":
        return replace(self, layout=layout)
