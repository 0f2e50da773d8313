"""The order of the search: the cheapest and likeliest cases first."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice

from harness.inputs.case import Batch, Case
from harness.judging.options import DEFAULT_SECONDS
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.problem import Generator
from harness.problems.probes import load_probes
from harness.search.builds import replay_in_their_builds, try_special_builds
from harness.search.bundling import bundled, link_ahead
from harness.search.evolved import Evolved
from harness.search.marathon import run_marathons
from harness.search.marking import mark
from harness.search.recipes import Enumerated, Given, Mixed, Recipe, affords_costly, chunk_of, derive_seed, rounds
from harness.search.stored import Stored
from harness.search.sweep import Sweep

SHORT_CASE = 300
"""Cases of fewer characters than this share a process even when their generator calls them large."""
_ENUMERATED_AT_ONCE, _ENUMERATED_ALONE = 8192, 24
_MOST_GENERATIONS = 24
_CERTAIN_WAVES, _DEFAULT_BOUNDS_SECONDS = 2, 15
_LAYOUT_CASES = 20
_ROUNDS_WHILE_LINKING = 2
_SPARED_SHARE = 1 / 3


def replay(session: Session, stored: Sequence[Stored]) -> None:
    ledger = session.ledger
    ledger.stored_tests = [recipe.test.name for recipe in stored]
    if session.problem.scoring or any(file.packaged or file.demands for file in ledger.files):
        mark(session, stored)
    else:
        Sweep(session, ledger.standings, "replaying stored tests").run(stored)
    replay_in_their_builds(session, stored)


def search_with(session: Session, name: str) -> None:
    generator, options = session.problem.generator(name), session.options
    sweep = Sweep(session, session.ledger.standings, f"searching with {name}", generator.unspecified)
    stream = chain.from_iterable(rounds([generator], options.seed, options.cases))
    sweep.run(islice(stream, 1))
    sweep.run(stream if generator.large else bundled(session, stream))
    # One generator of a built-in problem is run to rate it. On a user's problem, it may be all the search there is.
    if not generator.unspecified and not session.problem.probes:
        try_special_builds(session, [], [], chain.from_iterable(rounds([generator], options.seed, options.cases)))


def search(session: Session, stored: Sequence[Stored]) -> None:
    ledger = session.ledger
    stream, searching = small_rounds(session), Sweep(session, ledger.standings, "searching")
    if session.problem.generators:
        link_ahead(session)
    replay(session, stored)
    _spare_some(session)
    first = next(stream, [])
    if _starts_quickly(session) and not (session.problem.is_explored or session.problem.framing.batches):
        first += chain.from_iterable(islice(stream, _ROUNDS_WHILE_LINKING))
    # Screening needs a fresh run before it, to know how long a program takes to start.
    fresh = len(first) if _starts_quickly(session) else 1
    searching.run([*first[:fresh], *_probes(session)])
    searching.run(bundled(session, first[fresh:]))
    if session.problem.is_explored:
        # Its largest cases take seconds to make, so the small ones get another round first.
        searching.run(bundled(session, next(stream, [])))
    if not ledger.unbeaten:
        return
    large = _try_the_bounds(session)
    run_marathons(session)
    _spare_some(session)
    Sweep(session, ledger.standings, "trying inputs that are written otherwise").run(_left_open(session))
    searching.run(bundled(session, chain.from_iterable(stream)))
    try_special_builds(session, stored, large, chain.from_iterable(small_rounds(session)))


def _starts_quickly(session: Session) -> bool:
    """A few fresh runs of native programs, or one of joined cases, cost less than making them resident."""
    programs = [session.problem.grader.oracle, *(each.solution.program for each in session.ledger.standings)]
    return session.problem.framing.batches or all(program.link for program in programs if program)


def _try_the_bounds(session: Session) -> list[Given]:
    """In waves, since a failure spares making the rest. The first, alone, shows how far the reference keeps up.

    Time ends them early, once the likeliest are done. By default it is ample, and with a count of cases it is endless.
    """
    ledger, waiting, large = session.ledger, session.problem.large_generators, list[Given]()
    began, waves = time.monotonic(), 0
    options = session.options
    seconds = math.inf if options.cases else _DEFAULT_BOUNDS_SECONDS
    if options.seconds:  # Who asks for more than the default time must not get fewer of them, if the time holds them.
        seconds = max(options.seconds / 3, min(options.seconds - DEFAULT_SECONDS, _DEFAULT_BOUNDS_SECONDS))
    allowed = seconds * len(ledger.unbeaten)
    while waiting and ledger.unbeaten and not ledger.disputed:
        if waves >= _CERTAIN_WAVES and time.monotonic() - began > allowed:
            advice = "raise --time" if options.seconds else "with --cases, all are tried"
            ledger.notes[f"Time ran out before {len(waiting)} kinds of largest input; {advice}."] = None
            break
        width, making_began = min(2**waves, 2 * session.lanes), time.monotonic()
        wave, waiting = large_cases(session, waiting[:width]), waiting[width:]
        for standing in ledger.unbeaten:
            standing.spent += (time.monotonic() - making_began) / len(ledger.unbeaten)
        Sweep(session, ledger.standings, "trying the bounds").run(wave)
        large, waves = large + wave, waves + 1
    return large


def _spare_some(session: Session) -> None:
    """Costly cases that are always run must not leave a short run with no time for the small ones."""
    for standing in session.ledger.standings:
        standing.spent = min(standing.spent, standing.budget * (1 - _SPARED_SHARE))


def cases_of(bench: Bench, recipe: Recipe) -> Sequence[Case]:
    return recipe.cases(bench.problem)


def solved(bench: Bench, recipe: Recipe) -> Batch:
    with bench.runner.busy():
        return Batch.chain(list(recipe.batches(bench.problem)))


def _each_solved(bench: Bench, recipe: Recipe) -> list[Batch]:
    """Those with answers apart from those without, as a batch has all of its answers or none."""
    with bench.runner.busy():
        runs = groupby(recipe.batches(bench.problem), lambda batch: batch.answers is None)
        return [Batch.chain(list(run)) for _, run in runs]


def large_cases(session: Session, generators: Sequence[Generator], *, solve: bool = True) -> list[Given]:
    """The cases at the bounds, each as a recipe of its own."""
    session.progress("making the largest cases")
    chunks = [chunk_of(generator, session.options.seed) for generator in generators]
    if solve:
        batches = list(chain.from_iterable(session.results(session.submit(_each_solved, chunk) for chunk in chunks)))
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


def small_rounds(session: Session) -> Iterator[list[Recipe]]:
    """Rounds of generated cases, with the tiers of the enumeration and, after the first, some that are evolved."""
    problem, options, batches = session.problem, session.options, session.problem.framing.batches
    tier = generated = 0
    for index, chunks in enumerate(rounds(problem.small_generators, options.seed, options.cases)):
        enumerated = list[Recipe]()
        generated += sum(chunk.taken for chunk in chunks)
        # A tier joins once it is no great addition, which is later where each case costs a process.
        affordable = 2 * generated if problem.grader.audits_cheaply else generated // 2
        while (enumeration := problem.enumeration(tier)) and (
            enumeration.count <= affordable or (batches and not tier)
        ):
            at_once = _ENUMERATED_AT_ONCE if batches else _ENUMERATED_ALONE
            for start in range(0, enumeration.count, at_once):
                stop = min(start + at_once, enumeration.count)
                enumerated.append(Enumerated(tier, start, stop, optional=tier > 0))
            tier += 1
        if index:
            yield [*chunks, *enumerated, *_evolved(session, index)]
        else:
            yield [*enumerated, Mixed(chunks, optional=True)] if batches else [*enumerated, *chunks]


def _evolved(session: Session, index: int) -> list[Recipe]:
    """Each round starts from another generator, and goes on for longer."""
    problem = session.problem
    if not (problem.is_explored and problem.grader.has_reference and problem.grader.screens and affords_costly(index)):
        return []
    generators = [generator for generator in problem.small_generators if not generator.late]
    seed = derive_seed(session.options.seed, "evolved", index)
    return [
        Evolved(generators[seed % len(generators)].name, seed, min(2 + 2 * index, _MOST_GENERATIONS), optional=True)
    ]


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
