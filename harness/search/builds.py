"""Special builds of a C or C++ solution, in which undefined behaviour shows: each gets a ledger page of its own."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from harness.inputs.case import Doubt
from harness.judging.ledger import Standing
from harness.judging.session import Session
from harness.model import Scope
from harness.search.recipes import Recipe
from harness.search.stored import Stored
from harness.search.sweep import Sweep

ALLOWED = Doubt(Scope.UNSPECIFIED, "undefined behaviour, which --allow-undefined lets pass")
_SECONDS = 1.0
_SHORT_TEST_BYTES = 4000


def replay_in_their_builds(session: Session, stored: Sequence[Stored]) -> None:
    """A finding that only a special build showed is replayed in that build."""
    owed = [standing for standing in session.ledger.standings if standing.thorough or not standing.failed]
    for build in dict.fromkeys(recipe.build for recipe in stored if recipe.build):
        _sweep(session, owed, [recipe for recipe in stored if recipe.build == build], build)


def try_special_builds(
    session: Session, stored: Sequence[Stored], first: Sequence[Recipe], large: Sequence[Recipe]
) -> None:
    """On the cases of the early steps, the short ones first. A package may have too many tests to run them all."""
    short, long = list[Recipe](), list[Recipe]()
    for recipe in stored:
        (short if recipe.test.input.stat().st_size < _SHORT_TEST_BYTES else long).append(recipe)
    optional = not session.problem.framing.batches
    recipes = [*short, *first, *large, *(replace(recipe, optional=optional) for recipe in long)]
    if not session.ledger.disputed:
        _sweep(session, session.ledger.unbeaten, recipes)


def _sweep(session: Session, standings: Sequence[Standing], recipes: Sequence[Recipe], only: str = "") -> None:
    bench, wanted = session.bench, []
    for standing in standings:
        for build in bench.builder.variants(standing.solution.file.path):
            if only in ("", build):
                wanted.append((standing, build))
    if not wanted:
        return
    session.progress("building with sanitizers")
    with ThreadPoolExecutor(session.options.jobs) as pool:
        solutions = list(pool.map(lambda pair: bench.special_build(pair[0].solution, pair[1]), wanted))
    owners = {}
    for (standing, build), solution in zip(wanted, solutions, strict=True):
        if solution is None:
            standing.missing_builds.append(build)
        else:
            page = session.ledger.page_for(solution)
            page.budget, page.thorough = _SECONDS, bool(only) and standing.thorough
            owners[page] = standing
    try:
        Sweep(session, list(owners), "running the special builds").run(recipes)
    finally:
        for page, standing in owners.items():
            _report(session, page, standing, replayed=bool(only))


def _report(session: Session, page: Standing, standing: Standing, *, replayed: bool) -> None:
    if session.options.allow_undefined:
        standing.add(*(replace(failure, doubt=ALLOWED) for failure in page.decisive))
    else:
        # An unspecified input is worth a finding only for what the judge's build does on it.
        standing.add(*(failure for failure in page.failures if failure.scope is not Scope.UNSPECIFIED))
    if replayed:
        standing.test_results |= {name: False for name, passed in page.test_results.items() if not passed}
