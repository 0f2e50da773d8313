"""How much of the stream of small cases goes into one task, where resident programs screen it."""

import math
from collections.abc import Iterable, Iterator

from harness.execution import Program
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.search.recipes import Bundle, Chunk, Enumerated, Recipe

_MOST_SECONDS, _TASKS_A_BUDGET = 0.4, 16
_MOST_CASES = 16_384
_WORTHWHILE_CASES = 32
"""For no more than these, loading a program costs more than it saves."""


def link_ahead(session: Session) -> None:
    """One core links a lone C or C++ solution with its shim, while another runs the first cases afresh."""
    standings = session.ledger.standings
    if _will_screen(session) and len(standings) == 1 < session.lanes and standings[0].solution.program.link:
        session.submit(_link, standings[0].solution.program)


def _link(bench: Bench, program: Program) -> None:
    bench.runner.residents.way(program)


def _will_screen(session: Session) -> bool:
    return session.problem.grader.screens and (session.options.cases or _MOST_CASES) > _WORTHWHILE_CASES


def bundled(session: Session, stream: Iterable[Recipe]) -> Iterator[Recipe]:
    """The cases and their order stay as they are. Only the borders between tasks follow the speed so far."""
    if not _will_screen(session):
        yield from stream
        return
    parts, cases, wanted = list[Recipe](), 0, _cases_a_task(session)
    for recipe in stream:
        # Where the reference gives out on a costly case, a resident run would only add a second wait.
        is_costly = isinstance(recipe, Chunk) and session.problem.generator(recipe.generator).late
        # An enumeration is exhausted only if all of its task was compared, which no costly case must prevent.
        if parts and (is_costly or isinstance(recipe, Enumerated) != isinstance(parts[-1], Enumerated)):
            yield Bundle(parts, optional=True)
            parts, cases = [], 0
        if is_costly:
            yield recipe
            continue
        parts.append(recipe)
        cases += recipe.taken if isinstance(recipe, Chunk) else _WORTHWHILE_CASES
        if cases >= wanted:
            yield Bundle(parts, optional=True)
            parts, cases, wanted = [], 0, _cases_a_task(session)
    if parts:
        yield Bundle(parts, optional=True)


def _cases_a_task(session: Session) -> float:
    """By the fastest solution, since a slower one stops when its time is up."""
    most = 1.0
    for standing in session.ledger.unbeaten:
        rate = standing.recent_cases / (standing.recent_seconds or math.inf)
        most = max(most, rate * min(standing.budget / _TASKS_A_BUDGET, _MOST_SECONDS))
    return min(most, _MOST_CASES)
