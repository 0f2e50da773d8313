"""`harness slowest`."""

from harness.commands.findings import Findings
from harness.judging.options import DEFAULT_SECONDS
from harness.judging.session import Session
from harness.judging.solutions import build_solutions
from harness.model import HarnessError
from harness.search.order import large_cases
from harness.search.recipes import Recipe, chunk_of
from harness.search.saved import stored_tests
from harness.timing.slowest import find_slowest


def slowest(session: Session, findings: Findings) -> None:
    problem, options = session.problem, session.options
    stored = [recipe for recipe in stored_tests(session) if not recipe.origin.doubt]
    if not stored and not problem.generators:
        raise HarnessError("this problem has no tests and no generator, so there is nothing to time")
    build_solutions(session)
    session.ledger.has_answers = problem.grader.has_reference or not problem.generators
    stored.sort(key=lambda recipe: recipe.test.input.stat().st_size)
    large = sorted(
        large_cases(session, problem.large_generators, solve=False), key=lambda recipe: len(recipe.batch.cases[0].text)
    )
    easy: list[Recipe] = [recipe for recipe in stored if recipe.test.is_sample]
    easy += [chunk_of(generator, options.seed) for generator in problem.small_generators]
    # The longest come first, the generated and the stored by turns.
    starts = [*enumerate(reversed(large)), *enumerate(reversed(stored))]
    in_turns = [recipe for _, recipe in sorted(starts, key=lambda pair: pair[0])]
    for standing in session.ledger.standings:
        find_slowest(session, standing, [*easy, *stored, *large], in_turns, options.seconds or DEFAULT_SECONDS)
    findings.finish()
