"""A small problem and a stand-in for the process runner, so that the search's logic is tested without processes.

A case is one line of numbers, and its answer is their sum. A "program" is a function from the cases, as lists of
numbers, to its output lines or to a Misbehaviour.
"""

from concurrent.futures import Executor, Future
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from random import Random

from harness.execution import Builder, Program
from harness.graders.solver import SolverGrader
from harness.inputs.case import Doubt
from harness.inputs.format import Format
from harness.inputs.framing import Framing
from harness.inputs.validation import Validation
from harness.judging.judge import Solution
from harness.judging.options import Options
from harness.judging.session import Session
from harness.judging.tasks import Bench, Setup, benches
from harness.model import Execution, Limits, Scope, Verdict
from harness.problem import Generator, Problem, SolutionFile
from harness.problems import Target

LIMITS = Limits(1, 64)


def case_of(*numbers):
    return " ".join(map(str, numbers)) + "\n"


def numbers_of(case):
    return [int(token) for token in case.split()]


def random_cases(seed, count):
    rng = Random(seed)
    return [case_of(*(rng.randint(0, 99) for _ in range(rng.randint(1, 8)))) for _ in range(count)]


class Lines(Framing):
    """Each line is a case."""

    def __init__(self, most_cases=50):
        super().__init__(Validation([], []))
        self.most_cases = most_cases

    def join(self, texts):
        return "".join(texts)

    def split(self, text):
        return text.splitlines(keepends=True)

    def doubt(self, batch):
        return Doubt(Scope.UNSPECIFIED, "too many cases") if len(batch) > self.most_cases else None


def problem_of_lines(format, answer, generators, most_cases=50):
    framing = Lines(most_cases)
    grader = SolverGrader(framing, lambda texts: [f"{answer(text)}\n" for text in texts], lambda texts: None)
    return Problem(
        id="toy", title="Toy", limits=LIMITS, format=format, framing=framing, grader=grader, generators=generators
    )


class Numbers(Format):
    can_mutate = True

    def size(self, text):
        return len(text.split())

    def rank(self, text):
        return self.size(text), sum(numbers_of(text))

    def smaller(self, case):
        numbers = numbers_of(case.text)
        for index, number in enumerate(numbers):
            before, after = numbers[:index], numbers[index + 1 :]
            if before or after:
                yield case.edited(case_of(*before, *after))
            for lower in (0, number // 2, number - 1) if number else ():
                yield case.edited(case_of(*before, lower, *after))

    def mutate(self, text, rng):
        numbers = numbers_of(text)
        numbers[rng.randrange(len(numbers))] = rng.randint(0, 99)
        return case_of(*numbers)


def sums_problem(answer=lambda text: sum(numbers_of(text))):
    return problem_of_lines(Numbers(), answer, [Generator("uniform", "random numbers", random_cases, chunk=1024)])


@dataclass
class Behaviour:
    """What a toy program does, when it is more than printing some lines."""

    lines: list
    seconds: float = 0.001
    megabytes: float = 2
    crashes: bool = False


@dataclass(frozen=True)
class ToyProgram(Program):
    behave: object = None


class ToyRunner:
    cancelled = False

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


class Inline(Executor):
    """Does each task as it is handed in."""

    def submit(self, function, /, *arguments):
        future = Future()
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


def solution_of(behave, name="toy"):
    return Solution(SolutionFile(name, Path(name)), ToyProgram(Path(name), "toy", behave=behave), LIMITS)


def bench_of(problem=None, runner=None, builder=None):
    return Bench(Setup(Target("toy")), problem or sums_problem(), builder or Builder(), runner or ToyRunner())


@contextmanager
def session_of(bench, behaviours=(), executor=None, **settings):
    """With a page in the ledger for each behaviour."""
    benches[bench.setup] = bench
    try:
        with executor or Inline() as running:
            session = Session(bench, Options(**{"seed": 1, "jobs": 1} | settings), running)
            for number, behave in enumerate(behaviours):
                session.ledger.standings.append(session.ledger.page_for(solution_of(behave, f"toy{number}")))
            yield session
    finally:
        del benches[bench.setup]


def sums(cases):
    return [sum(case) for case in cases]
