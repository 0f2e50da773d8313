"""The order of the search: the cheapest and likeliest cases first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from harness.inputs.case import Batch, Case
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.problems.probes import load_probes
from harness.search.builds import replay_in_their_builds, try_special_builds
from harness.search.marathon import run_marathons
from harness.search.recipes import Enumerated, Given, Mixed, Recipe, chunk_of, rounds
from harness.search.stored import Stored
from harness.search.sweep import Sweep

SHORT_CASE = 300
"""Cases of fewer characters than this share a process even when their generator calls them large."""
_ENUMERATED_AT_ONCE = 8192
_LAYOUT_CASES = 20


def replay(session: Session, stored: Sequence[Stored]) -> None:
    Sweep(session, session.ledger.standings, "replaying stored tests").run(stored)
    replay_in_their_builds(session, stored)


def search_with(session: Session, name: str) -> None:
    generator, options = session.problem.generator(name), session.options
    sweep = Sweep(session, session.ledger.standings, f"searching with {name}", generator.unspecified)
    sweep.run(chain.from_iterable(rounds([generator], options.seed, options.cases)))
    if not generator.unspecified:
        try_special_builds(session, [], [], chain.from_iterable(rounds([generator], options.seed, options.cases)))


def search(session: Session, stored: Sequence[Stored]) -> None:
    ledger = session.ledger
    stream, searching = _stream(session), Sweep(session, ledger.standings, "searching")
    replay(session, stored)
    for standing in ledger.standings:
        # Slow stored tests must not leave a short run with no generated case.
        standing.spent = min(standing.spent, standing.budget / 2)
    searching.run([*next(stream, []), *_probes(session)])
    if not ledger.unbeaten:
        return
    large = large_cases(session)
    Sweep(session, ledger.standings, "trying the bounds").run(large)
    run_marathons(session)
    Sweep(session, ledger.standings, "trying inputs that are written otherwise").run(_left_open(session))
    searching.run(chain.from_iterable(stream))
    try_special_builds(session, stored, large, chain.from_iterable(_stream(session)))


def cases_of(bench: Bench, recipe: Recipe) -> Sequence[Case]:
    return recipe.cases(bench.problem)


def solved(bench: Bench, recipe: Recipe) -> Batch:
    with bench.runner.busy():
        return Batch.chain(list(recipe.batches(bench.problem)))


def large_cases(session: Session, *, solve: bool = True) -> list[Given]:
    """The cases at the bounds, each as a recipe of its own."""
    session.progress("making the largest cases")
    chunks = [chunk_of(generator, session.options.seed) for generator in session.problem.large_generators]
    if solve:
        batches = session.results(session.submit(solved, chunk) for chunk in chunks)
    else:
        batches = list(map(Batch, session.results(session.submit(cases_of, chunk) for chunk in chunks)))
    recipes: list[Given] = []
    for batch in batches:
        short, long = list[Batch](), list[Batch]()
        for single in batch.singles():
            shares = session.problem.framing.batches and len(single.cases[0].text) < SHORT_CASE
            (short if shares else long).append(single)
        recipes += map(Given, [Batch.chain(short), *long] if short else long)
    return recipes


def _stream(session: Session) -> Iterator[list[Recipe]]:
    """Rounds of generated cases. Each tier of the enumeration joins once half as many cases have been generated."""
    problem, options = session.problem, session.options
    tier = generated = 0
    for chunks in rounds(problem.small_generators, options.seed, options.cases):
        is_first, enumerated = not generated, list[Recipe]()
        generated += sum(chunk.taken for chunk in chunks)
        while tier < len(problem.enumerations) and (not tier or problem.enumerations[tier].count <= 2 * generated):
            count = problem.enumerations[tier].count
            for start in range(0, count, _ENUMERATED_AT_ONCE):
                enumerated.append(Enumerated(tier, start, min(start + _ENUMERATED_AT_ONCE, count), optional=tier > 0))
            tier += 1
        if is_first and problem.framing.batches:
            yield [*enumerated, Mixed(chunks, optional=True)]
        else:
            yield [*chunks, *enumerated]


def _probes(session: Session) -> list[Recipe]:
    if session.problem.probes is None or not session.options.shipped:
        return []
    return [Given(load_probes(session.problem.probes).batch(), optional=True)]


def _left_open(session: Session) -> list[Recipe]:
    problem, seed = session.problem, session.options.seed
    recipes: list[Recipe] = []
    for generator in problem.generators:
        if generator.unspecified:
            recipes.append(replace(chunk_of(generator, seed), optional=False))
    for layout in problem.framing.layouts:
        chunk = chunk_of(problem.small_generators[0], seed)
        recipes.append(replace(chunk, taken=_LAYOUT_CASES, layout=layout, optional=False))
    return recipes
