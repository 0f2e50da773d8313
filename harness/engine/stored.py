"""Stored tests: the problem's own, and the findings that runs have saved for it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.engine.lead import Lead
from harness.engine.sweep import Solved, Unit
from harness.files import decode, encode, read_text, write_atomically
from harness.model import HarnessError, InvalidInput, JuryFault
from harness.problem import Block, Layout, Problem, StoredTest

_VERBATIM = "unspecified"
"""Inputs in this subfolder are fed byte for byte. The others are tidied first, as git or an editor may have changed
their line ends."""
_MOST_MEGABYTES = 256


@dataclass(frozen=True)
class Stored:
    units: list[Unit]
    complaints: list[str]
    """The saved tests that were left out, and why."""


def cases_folder(out: Path, problem: Problem) -> Path:
    return out / "cases" / problem.id


def load_stored(problem: Problem, out: Path, *, shipped: bool) -> Stored:
    """The saved findings first, since they are small and have broken a solution before."""
    units, complaints = [], []
    folder = cases_folder(out, problem)
    for path in sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".in" and path.is_file()):
        if path.name.startswith("."):
            continue
        try:
            units.append(_saved_unit(problem, path, path.relative_to(folder)))
        except HarnessError as error:
            complaints.append(f"The saved test {path} was left out: {error}")
    units.sort(
        key=lambda unit: sum(len(case) for part in unit.parts if isinstance(part, Solved) for case in part[1].cases)
    )
    units += [_own_unit(problem, test) for test in problem.tests if shipped or test.name.startswith("sample")]
    return Stored(units, complaints)


def save_lead(lead: Lead, out: Path) -> Path:
    folder = cases_folder(out, lead.judge.problem) / (_VERBATIM if lead.open_point else "")
    return save_test(folder, lead.trial.input, lead.trial.expected)


def save_test(folder: Path, text: str, answer: str) -> Path:
    """Keep a regression test. Its name comes from its content, so it is never saved twice."""
    content = encode(text)
    for existing in folder.glob("*.in"):
        if existing.is_file() and existing.stat().st_size == len(content) and read_text(existing) == text:
            return existing
    path = folder / f"{hashlib.sha256(content).hexdigest()[:12]}.in"
    write_atomically(path.with_suffix(".ans"), answer)
    write_atomically(path, text)
    return path


def saved_name(path: Path, out: Path, problem: Problem) -> str:
    return _name(path.relative_to(cases_folder(out, problem)))


def _name(relative: Path) -> str:
    return f"saved/{relative.with_suffix('').as_posix()}"


def _saved_unit(problem: Problem, path: Path, relative: Path) -> Unit:
    text = _read(path)
    cases = problem.split(text)
    if not cases:
        raise InvalidInput("it holds no case")
    clean = problem.join(cases)
    if relative.parts[0] != _VERBATIM:
        text = clean
    answer_file = next((each for each in map(path.with_suffix, (".ans", ".ANS", ".out")) if each.is_file()), None)
    answer = _read(answer_file) if answer_file else None
    if problem.has_reference:
        block = problem.solve(cases)
        if answer is not None and problem.objection(clean, problem.expected(block), answer) is not None:
            raise HarnessError(f"the reference does not give the answer in {answer_file}")
    elif answer is None:
        raise HarnessError("it has no .ans file, and there is no reference to ask")
    else:
        block = Block([clean], [answer])
    return _unit(problem, _name(relative), "saved", text, block)


def _own_unit(problem: Problem, test: StoredTest) -> Unit:
    text = _read(test.input)
    try:
        cases = problem.split(text) if problem.batchable else [text]
    except InvalidInput as error:
        raise JuryFault(f"the test {test.input}", f"is invalid: {error}", text) from error
    answer = _read(test.answer) if test.answer else None
    is_sample = test.name.startswith("sample")
    if answer is not None and len(cases) == 1 and not (is_sample and problem.has_reference):
        block = Block(cases, [answer])
    else:
        block = problem.solve(cases)
        if answer is not None and problem.objection(text, answer, problem.expected(block)) is not None:
            raise JuryFault("the reference", f"does not give the answer in {test.answer}", text)
    return _unit(problem, test.name, "samples" if is_sample else "shipped", text, block)


def _unit(problem: Problem, name: str, source: str, text: str, block: Block) -> Unit:
    open_point = problem.open_point(text)
    layout = None if text == problem.join(block.cases) else _layout_of(problem, text, block.cases, open_point)
    return Unit([Solved(source, block)], batch=len(block), layout=layout, unspecified=bool(open_point), test=name)


def _layout_of(problem: Problem, text: str, cases: Sequence[str], open_point: str) -> Layout:
    known = next((layout for layout in problem.layouts if layout.write(cases) == text), None)
    return known or Layout(open_point, lambda some: text if list(some) == list(cases) else problem.join(some))


def _read(path: Path) -> str:
    if path.is_file() and path.stat().st_size > _MOST_MEGABYTES << 20:
        raise HarnessError(f"{path} is larger than the limit of {_MOST_MEGABYTES} MB")
    return decode(path.read_bytes())
