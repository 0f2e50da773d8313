"""Special builds of a C or C++ solution, in which undefined behaviour shows: each gets a ledger page of its own."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from harness.inputs.case import SAVED, Batch, Doubt
from harness.judging.checking import longest_of
from harness.judging.ledger import Standing
from harness.judging.options import DEFAULT_SECONDS
from harness.judging.session import Session
from harness.model import Scope
from harness.search.recipes import Given, Recipe
from harness.search.stored import Stored
from harness.search.sweep import Sweep

ALLOWED = Doubt(Scope.UNSPECIFIED, "undefined behaviour, which --allow-undefined lets pass")
SPECIAL_SHARE = 1 / 6
"""The time for each special build, as a share of the search's."""
_LEAST_SECONDS, _MOST_SECONDS = 0.2, 3.0
_SHORT_TEST_BYTES = 4000
_MOST_SAVED = 32
_LARGE_CHARACTERS, _CHEAP_SHARE, _CERTAIN_IN_A_HURRY = 12_000_000, 1 / 4, 3


def replay_in_their_builds(session: Session, stored: Sequence[Stored]) -> None:
    """A finding that only a special build showed is replayed in that build."""
    owed = [standing for standing in session.ledger.standings if standing.thorough or not standing.failed]
    for build in dict.fromkeys(recipe.build for recipe in stored if recipe.build):
        _sweep(session, owed, [[recipe for recipe in stored if recipe.build == build]], build)


def try_special_builds(
    session: Session, stored: Sequence[Stored], large: Sequence[Given], stream: Iterable[Recipe]
) -> None:
    """They are too slow for every case. Each step has time of its own, so that costly cases starve no small ones."""
    if session.ledger.disputed:
        return
    short, long = list[Recipe](), list[Recipe]()
    # A finding that needs one of these builds has been replayed in it, so a few of the others will do.
    saved = [recipe for recipe in stored if recipe.origin.source == SAVED]
    for recipe in [*saved[-_MOST_SAVED:], *(recipe for recipe in stored if recipe.origin.source != SAVED)]:
        (short if recipe.test.input.stat().st_size < _SHORT_TEST_BYTES else long).append(recipe)
    # A package may have too many tests to run them all.
    optional = not session.problem.framing.batches
    # An array that is too small shows on the longest inputs, which a short search might not meet again.
    longest = {case.text: case for standing in session.ledger.unbeaten for case in standing.longest}
    costly = [Given(Batch([case])) for case in longest_of(longest.values())]
    steps = [
        chain(short, stream),
        [
            *_affordable(session, costly),
            *_affordable(session, large),
            *(replace(recipe, optional=optional) for recipe in long),
        ],
    ]
    _sweep(session, session.ledger.unbeaten, steps)


def _affordable(session: Session, large: Sequence[Given]) -> list[Given]:
    """There may be dozens, the likeliest first. Some are always run, and the rest while there is time."""
    sized = [(sum(map(len, recipe.batch.texts)), recipe) for recipe in large]
    is_hurried = (session.options.seconds or DEFAULT_SECONDS) < DEFAULT_SECONDS
    if is_hurried:
        sized.sort(key=lambda pair: -pair[0].bit_length())
    # An input of the least values is short and so cheap, and it makes the largest counts.
    cheap = max((size for size, _ in sized), default=0) * _CHEAP_SHARE
    recipes, characters = list[Given](), 0
    for size, recipe in sized:
        is_spare = is_hurried and len(recipes) >= _CERTAIN_IN_A_HURRY
        recipes.append(replace(recipe, optional=is_spare or (characters > _LARGE_CHARACTERS and size > cheap)))
        characters += size
    return recipes


def _sweep(session: Session, standings: Sequence[Standing], steps: Sequence[Iterable[Recipe]], only: str = "") -> None:
    owners = _build(session, standings, only)
    try:
        for recipes in steps:
            for page, standing in owners.items():
                searched = standing.budget if standing.budget < math.inf else standing.spent
                seconds = min(max(SPECIAL_SHARE * searched, _LEAST_SECONDS), _MOST_SECONDS)
                page.budget = page.spent + seconds / len(steps)
            Sweep(session, list(owners), "running the special builds").run(recipes)
    finally:
        for page, standing in owners.items():
            _report(session, page, standing, replayed=bool(only))


def _build(session: Session, standings: Sequence[Standing], only: str) -> dict[Standing, Standing]:
    """A page for each special build, and the page of the judge's build that it belongs to."""
    bench, wanted = session.bench, []
    for standing in standings:
        builds = bench.builder.variants(standing.solution.file.path)
        # They cannot fail a package's submissions, and take longer to make than its tests take to run.
        is_bystander = standing.solution.file.packaged and not session.options.solutions and not only
        for build in builds[:1] if is_bystander else builds:
            if only in ("", build):
                wanted.append((standing, build))
    if wanted:
        session.progress("building with sanitizers")
    with session.threads() as pool:
        solutions = list(pool.map(lambda pair: bench.special_build(pair[0].solution, pair[1]), wanted))
    owners = {}
    for (standing, build), solution in zip(wanted, solutions, strict=True):
        if solution is None:
            standing.missing_builds.append(build)
        else:
            page = session.ledger.page_for(solution)
            page.thorough = bool(only) and standing.thorough
            owners[page] = standing
    return owners


def _report(session: Session, page: Standing, standing: Standing, *, replayed: bool) -> None:
    if page.solution.build == "sanitized":
        standing.sanitized += page.cases + page.limits_only
        standing.sanitized_reach = max(standing.sanitized_reach, page.pace.reached)
    if session.options.allow_undefined:
        standing.add(*(replace(failure, doubt=ALLOWED) for failure in page.decisive))
    else:
        # An unspecified input is worth a finding only for what the judge's build does on it.
        standing.add(*(failure for failure in page.failures if failure.scope is not Scope.UNSPECIFIED))
    if replayed:
        standing.test_results |= {name: False for name, passed in page.test_results.items() if not passed}
