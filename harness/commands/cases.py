"""`harness gen` and `harness solve`."""

import re

from harness.graders.interactive import InteractiveGrader
from harness.inputs.case import Batch, Seeds
from harness.model import HarnessError
from harness.problem import Problem
from harness.search.recipes import rounds

_MOST_MEGABYTES = 1024


def generated_input(problem: Problem, generator: str | None, seed: int, count: int) -> str:
    """One input that holds the first cases that `run` generates."""
    generators = problem.small_generators if generator is None else [problem.generator(generator)]
    if not generators:
        raise HarnessError(f"problem {problem.id} has no generator")
    if count > 1 and not problem.framing.batches:
        raise HarnessError("an input of this problem holds one case, so --cases must be 1")
    texts, characters = list[str](), 0
    # A chunk falls short where few cases differ or many are refused, so rounds go on until one gives nothing.
    for chunks in rounds(generators, seed, None):
        before = len(texts)
        for chunk in chunks:
            if len(texts) < count:
                texts += [case.text for case in chunk.cases(problem)[: count - len(texts)]]
        characters += sum(map(len, texts[before:]))
        if characters * count > _MOST_MEGABYTES * 2**20 * len(texts):
            raise HarnessError(f"{count:,} such cases would pass the limit of {_MOST_MEGABYTES} MB for one input")
        if len(texts) in (before, count):
            break
    if len(texts) < count:
        found = f"only {len(texts):,} of {count:,} valid cases were" if texts else "no valid input was"
        raise HarnessError(" ".join([f"{found} found with this seed.", *problem.notes]))
    if (room := problem.framing.room(texts)) < len(texts):
        raise HarnessError(f"a valid input has room for only {room:,} of these cases, so --cases must be less")
    return problem.framing.join(texts)


def solved_input(problem: Problem, text: str) -> Batch:
    if isinstance(problem.grader, InteractiveGrader):
        raise HarnessError(f"problem {problem.id} is judged by a dialogue, so an input has no one right output")
    if not problem.grader.has_reference:
        raise HarnessError(f"problem {problem.id} has no reference to ask")
    batch = problem.solve(problem.framing.split(text))
    if batch.cases and problem.grader.expected(batch) is None:
        raise HarnessError("the reference is too slow for this input")
    return batch


def seeded_input(problem: Problem, generator: str | None, seeds: str) -> str:
    """What a user's generator writes for one seed. After a colon comes what pins its chance, if that differs."""
    if not (match := re.fullmatch(r"([0-9]{1,10})(?::([0-9]{1,10}))?", seeds)):
        raise HarnessError(f"--own-seed takes a number, or two with a colon between them, not {seeds}")
    chosen = [problem.generator(generator)] if generator else problem.generators
    if len(chosen) != 1 or chosen[0].own is None:
        raise HarnessError("--own-seed needs one generator of your own: give one --gen, or pick one with --generator")
    return chosen[0].own.program.output(Seeds(int(match[1]), int(match[2] or match[1])))
