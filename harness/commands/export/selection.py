"""The few test files that stand for a whole search. The same problem always gives the same files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from harness.files import read_text
from harness.inputs.case import Batch, Origin, cases_from
from harness.model import Scope
from harness.problem import Generator, Problem
from harness.problems.probes import load_probes
from harness.search.recipes import derive_seed

MOST_FILES = 30

_SHORT_CASE = 1000
"""A stored case of more characters than this may be costly, so it gets a file of its own."""
_DRAWN_FOR_EACH_CASE = 8
_GENERATED_CASES = 50
"""From each generator of small cases."""

Cases = Sequence[str]


@dataclass(frozen=True)
class TestFile:
    name: str
    """Its path under `data/`, with no suffix."""
    cases: Cases
    input: str
    answer: str


def select_tests(problem: Problem) -> list[TestFile]:
    """Cheap files first, since a judge stops at the first failure and a wrong solution may be slow as well."""
    samples, shipped = list[Cases](), list[Cases]()
    for test in problem.tests:
        cases: Cases = problem.framing.split(read_text(test.input))
        if test.is_sample or _is_valid(problem, cases):
            (samples if test.is_sample else shipped).append(cases)
    short = [cases for cases in shipped if max(map(len, cases)) <= _SHORT_CASE]
    generators = [generator for generator in problem.generators if not generator.unspecified]
    sources: list[tuple[str, Iterator[Cases]]] = [
        ("sample", iter(samples)),
        ("witnesses", _packed(problem, _witnesses(problem))),
        ("shipped", _packed(problem, short)),
        *((each.name, _packed(problem, _pairs(each))) for each in generators if each.ordered),
        ("smallest", _smallest(problem)),
        *((each.name, _varied(problem, each)) for each in generators if not each.ordered and not each.large),
        *((each.name, _packed(problem, _singles(_draw(each, each.chunk)))) for each in generators if each.large),
        ("shipped_large", (cases for cases in shipped if cases not in short)),
    ]
    # One file from each source in turn, so that the limit cuts the longest sources short and loses none.
    turns = zip_longest(*(_labelled(place, files) for place, (_, files) in enumerate(sources)))
    chosen: dict[str, tuple[int, Cases]] = {}
    for place, cases in filter(None, chain.from_iterable(turns)):
        chosen.setdefault(problem.framing.join(cases), (place, cases))
        if len(chosen) == MOST_FILES:
            break
    files = []
    for number, (text, (place, cases)) in enumerate(sorted(chosen.items(), key=lambda item: item[1][0]), 1):
        source = re.sub(r"[^\w.-]+", "_", sources[place][0])  # A generator's name may hold its arguments.
        name = f"secret/{number:02}-{source}" if place else f"sample/{number:02}"
        files.append(TestFile(name, cases, text, problem.grader.expected(problem.solve(cases)) or ""))
    return files


def _is_valid(problem: Problem, cases: Cases) -> bool:
    """The package's own validator has the last word on an input that is only assumed to be."""
    doubt = problem.doubt(Batch(cases_from(Origin(""), cases)))
    return doubt is None or doubt.scope is Scope.ASSUMED


def _labelled(place: int, files: Iterator[Cases]) -> Iterator[tuple[int, Cases]]:
    return ((place, cases) for cases in files)


def _packed(problem: Problem, groups: Sequence[Cases]) -> Iterator[Cases]:
    """Valid inputs in which the cases of each group stay together and in order."""
    cases: list[str] = []
    for group in groups:
        longer = [*cases, *group]
        if cases and (len(longer) > problem.framing.most_cases or not _is_valid(problem, longer)):
            yield cases
            longer = list(group)
        cases = longer
    if cases:
        yield cases


def _witnesses(problem: Problem) -> list[Cases]:
    """For each known fault, the smallest and the largest probe that it answers wrong."""
    if problem.probes is None:
        return []
    probes = load_probes(problem.probes)
    failed = [
        sorted(index for index, answers in fault.answers.items() if answers[0].split() != probes.answers[index].split())
        for fault in probes.faults.values()
    ]
    ends = [indices[end] for end in (0, -1) for indices in failed if indices]
    return _singles([probes.cases[index] for index in dict.fromkeys(ends)])


def _smallest(problem: Problem) -> Iterator[Cases]:
    """An input of one least case, then an even spread of the tiniest ones."""
    if enumeration := problem.enumeration(0):
        cases = enumeration.make(0, enumeration.count)
        yield cases[:1]
        spread = cases[:: max(len(cases) // problem.framing.most_cases, 1)]
        yield from islice(_packed(problem, _singles(spread)), 1)


def _pairs(generator: Generator) -> list[Cases]:
    cases = _draw(generator, 2 * _GENERATED_CASES)
    return [cases[start : start + 2] for start in range(0, len(cases), 2)]


def _varied(problem: Problem, generator: Generator) -> Iterator[Cases]:
    """Cases with as many different answers as can be had, the rarest first: most random cases are trivial."""
    cases = list(dict.fromkeys(_draw(generator, min(_GENERATED_CASES * _DRAWN_FOR_EACH_CASE, 4 * generator.chunk))))
    by_answer: dict[str, list[str]] = {}
    answers = problem.solve(cases).answers or [""] * len(cases)
    for case, answer in zip(cases, answers, strict=True):
        by_answer.setdefault(answer, []).append(case)
    turns = zip_longest(*sorted(by_answer.values(), key=len))
    yield from _packed(problem, _singles(list(filter(None, chain.from_iterable(turns)))[:_GENERATED_CASES]))


def _draw(generator: Generator, count: int) -> list[str]:
    return generator.make(derive_seed(0, "export", generator.name), count)


def _singles(cases: Cases) -> list[Cases]:
    return [[case] for case in cases]
