"""A small problem and a stand-in for the process runner, so that the engine's logic is tested without processes.

A case is one line of numbers, and its answer is their sum. A "program" is a function from the cases, as lists of
numbers, to its output lines or to a Misbehaviour.
"""

from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from random import Random

from harness.engine.contestant import Contestant
from harness.engine.judge import Judge

from harness.model import Execution, Limits, Verdict
from harness.problem import Block, Generator, Problem


def case_of(*numbers):
    return " ".join(map(str, numbers)) + "\n"


def numbers_of(case):
    return [int(token) for token in case.split()]


def random_cases(seed, count):
    rng = Random(seed)
    return [case_of(*(rng.randint(0, 99) for _ in range(rng.randint(1, 8)))) for _ in range(count)]


class Sums(Problem):
    id = "sums"
    title = "Sums"
    limits = Limits(1, 64)
    batchable = can_mutate = True
    max_cases = 50
    generators = (Generator("uniform", "random numbers", random_cases, chunk=1024),)

    def join(self, cases):
        return "".join(cases)

    def split(self, text):
        return text.splitlines(keepends=True)

    def solve(self, cases):
        return Block(cases, [f"{sum(numbers_of(case))}\n" for case in cases])

    def size(self, case):
        return len(case.split())

    def rank(self, case):
        return self.size(case), sum(numbers_of(case))

    def smaller(self, case):
        numbers = numbers_of(case)
        for index, number in enumerate(numbers):
            before, after = numbers[:index], numbers[index + 1 :]
            if before or after:
                yield case_of(*before, *after)
            yield from (case_of(*before, lower, *after) for lower in (0, number // 2, max(number - 1, 0)))

    def mutate(self, case, rng):
        numbers = numbers_of(case)
        numbers[rng.randrange(len(numbers))] = rng.randint(0, 99)
        return case_of(*numbers)


@dataclass
class Behaviour:
    """What a toy program does, when it is more than printing some lines."""

    lines: list
    seconds: float = 0.001
    megabytes: float = 2
    crashes: bool = False


@dataclass(frozen=True)
class ToyProgram:
    behave: object
    source: Path = Path("toy.py")
    language: str = "toy"
    hazard: str = ""
    notes: tuple = ()


class ToyRunner:
    def __init__(self):
        self.runs = []

    def busy(self):
        return nullcontext()

    def run(self, program, stdin, limits, alone=False):
        self.runs.append((stdin, alone))
        did = program.behave([numbers_of(line) for line in stdin.splitlines()])
        did = did if isinstance(did, Behaviour) else Behaviour(did)
        ranked = {
            Verdict.TLE: did.seconds > limits.seconds,
            Verdict.MLE: did.megabytes > limits.megabytes,
            Verdict.RE: did.crashes,
            Verdict.AC: True,
        }
        verdict = next(verdict for verdict, earned in ranked.items() if earned)
        return Execution(
            verdict=verdict,
            stdout="".join(f"{line}\n" for line in did.lines) if verdict is Verdict.AC else "",
            stderr="",
            cpu_seconds=min(did.seconds, limits.seconds),
            peak_megabytes=did.megabytes,
            exit_code=int(did.crashes),
            ending="",
        )


def contestant_of(behave):
    problem = Sums()
    return Contestant("toy", Judge(problem, ToyRunner(), ToyProgram(behave), problem.limits))


def sums(cases):
    return [sum(case) for case in cases]
