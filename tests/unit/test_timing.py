"""The timing pass and `slowest`, on simulated programs and a simulated clock."""

import sys
import time
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from toy import LIMITS, bench_of, problem_of_lines, session_of

from harness.commands import judge
from harness.commands.run import run
from harness.commands.slowest import slowest
from harness.execution import Program
from harness.inputs.format import Format
from harness.judging.checking import Checking
from harness.judging.judge import Solution
from harness.judging.pace import Pace
from harness.model import Execution, Verdict
from harness.problem import Generator, SolutionFile
from harness.record import Timing
from harness.timing.growth import growth_of
from harness.timing.sieve import sift
from harness.timing.stopwatch import Stopwatch

STARTUP = 0.01
LETTERS = "abcdefgh"


def words(seed, count):
    rng = Random(seed)
    return ["".join(rng.choices(LETTERS, k=rng.randint(8, 15))) + "\n" for _ in range(count)]


def ladder(seed, count):
    return ["a" * (length - 1) + "\n" for length in (400, 800, 1600, 3200)]


def long_words(seed, count):
    return [letter * 3199 + "\n" for letter in LETTERS[1:]]


class Letters(Format):
    can_mutate = True

    def mutate(self, text, rng):
        at = rng.randrange(len(text) - 1)
        return text[:at] + rng.choice(LETTERS) + text[at + 1 :]


def shape(letter):
    sizes = (100, 200, 400, 800, 1600, 3200)
    return Generator(letter, "", lambda seed, count: [letter * (size - 1) + "\n" for size in sizes], len(sizes), True)


GENERATORS = (
    Generator("words", "", words, 2048),
    Generator("ladder", "", ladder, 4, large=True),
    Generator("long_words", "", long_words, 7, large=True),
)
WORDS = problem_of_lines(Letters(), len, GENERATORS)
"""Each line is a case, and its answer is its length."""
FIXED_WORDS = problem_of_lines(Format(), len, GENERATORS, most_cases=1)
WORDS_OF_ONE_LENGTH = replace(
    WORDS, generators=[Generator("words", "", lambda seed, count: [case[:8] * 2 + "\n" for case in words(seed, count)])]
)
SHAPED = replace(WORDS, generators=GENERATORS[:1], shapes=[shape(letter) for letter in "xyz"])


class Machine:
    """Stands in for the builder, the runner and the clock. A program is a function from a case to its cost."""

    cancelled, configs = False, ()

    def __init__(self, costs, noise=0.03, wrong=lambda case: False):
        self.costs, self.noise, self.wrong = costs, noise, wrong
        self.now, self.runs, self.rng = 0.0, [], Random(0)
        self.before_run = lambda: 0

    def monotonic(self):
        return self.now

    def build(self, source, **options):
        return Program(source=source, language="python")

    def variants(self, source):
        return []

    def postponing_headers(self):
        return nullcontext([])

    def busy(self):
        return nullcontext()

    def cancel(self):
        pass

    def run(self, program, stdin, limits, alone=False):
        cases = stdin.splitlines(keepends=True)
        seconds = STARTUP + sum(map(self.costs[program.source.name], cases)) + self.before_run()
        seconds = min(seconds * (1 + self.noise * self.rng.random()), limits.seconds + 0.005)
        self.now += seconds
        self.runs.append((cases, alone))
        return Execution(
            verdict=Verdict.TLE if seconds > limits.seconds else Verdict.AC,
            stdout="".join(f"{len(case) + self.wrong(case)}\n" for case in cases),
            stderr="",
            cpu_seconds=seconds,
            peak_megabytes=1,
            exit_code=0,
            ending="",
        )

    def stopwatch(self, startup=0):
        solution = Solution(SolutionFile("mine", Path("mine")), self.build(Path("mine")), LIMITS)
        return Stopwatch(Checking(bench_of(WORDS, self).judge(solution), Pace()), startup)


@pytest.fixture
def carry_out(monkeypatch, tmp_path):
    def carry_out(command, machine, problem=WORDS, declared=None, **settings):
        """`declared` holds what some of the solutions say about themselves."""
        for module in clocked:
            monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=machine.monotonic))
        files = [SolutionFile(name, Path(name), **(declared or {}).get(name, {})) for name in machine.costs]
        bench = bench_of(replace(problem, solutions=files), machine, machine)
        with session_of(bench, solutions=tuple(machine.costs), out=tmp_path, **settings) as session:
            return judge.carry_out(session, command, run if command == "run" else slowest)

    ours = [module for name, module in sys.modules.items() if name.startswith("harness.")]
    clocked = [module for module in ours if vars(module).get("time") is time]
    return carry_out


def linear(case):
    return 1e-5 * len(case)


@pytest.mark.parametrize("seconds", [2e-6, 3e-4, 0.02, 0.4])
def test_the_stopwatch_tells_a_case_from_the_start_up_even_when_all_cases_are_costly(seconds):
    watch = Machine({"mine": lambda case: seconds}, noise=0.01).stopwatch()
    case = WORDS.solve(["ab\n"])
    watch.calibrate(case)
    assert watch.time(case).seconds == pytest.approx(seconds, rel=0.1)


@pytest.mark.parametrize("cost", [0.02, 0.5])
def test_the_sieve_finds_one_slow_case_of_thousands_in_few_runs(cost):
    batch = WORDS.solve(words(1, 4000))
    needle = batch.texts[1234]
    machine = Machine({"mine": lambda case: cost if case == needle else 1e-4})
    singles, _ = sift(machine.stopwatch(STARTUP), batch, 12, 1e-4, lambda: True)
    assert singles[0].batch.texts == [needle]
    assert singles[0].seconds == pytest.approx(cost, rel=0.1)
    assert len(machine.runs) < 40


def test_slowest_finds_a_rare_pattern_and_saves_it(carry_out):
    machine = Machine({"mine": lambda case: 0.3 if "hgfe" in case else 1e-5})
    (result,) = carry_out("slowest", machine).solutions
    assert result.verdict is Verdict.AC
    assert "hgfe" in result.slowest.input
    assert result.slowest.cpu_seconds == pytest.approx(0.3, rel=0.1)
    assert Path(result.slowest.saved_as).read_text() == result.slowest.input
    assert ([result.slowest.input], True) in machine.runs
    assert 0 < result.cases <= sum(len(set(cases)) for cases, _ in machine.runs)
    assert machine.now < 11


def test_slowest_climbs_far_past_any_case_that_chance_would_give(carry_out):
    machine = Machine({"mine": lambda case: 1e-4 * (1 + case.count("h"))})
    (result,) = carry_out("slowest", machine, WORDS_OF_ONE_LENGTH, seconds=30).solutions
    assert result.slowest.input.count("h") >= 14


def test_a_case_past_the_limit_ends_the_search_as_a_finding(carry_out):
    machine = Machine({"mine": lambda case: 5 if "hg" in case else 1e-5})
    record = carry_out("slowest", machine, seconds=1000)
    (result,) = record.solutions
    assert (record.exit_code, result.verdict) == (1, Verdict.TLE)
    assert (result.slowest.stopped, result.slowest.cpu_seconds) == (True, LIMITS.seconds)
    assert ([result.slowest.input], True) in machine.runs
    assert machine.now < 100


def test_a_wrong_solution_still_gets_its_slowest_case(carry_out):
    machine = Machine({"mine": lambda case: 0.2 if "hgf" in case else 1e-5}, wrong=lambda case: "ab" in case)
    (result,) = carry_out("slowest", machine).solutions
    assert [finding.verdict for finding in result.findings] == [Verdict.WA]
    assert "ab" in result.findings[0].input
    assert "hgf" in result.slowest.input


def test_a_solution_that_takes_only_valid_numbers_of_cases_is_not_accused(carry_out):
    machine = Machine({"mine": linear})
    machine.wrong = lambda case: len(machine.runs[-1][0]) > WORDS.framing.most_cases
    record = carry_out("slowest", machine)
    (result,) = record.solutions
    assert (record.exit_code, result.verdict, result.slowest.size) == (0, Verdict.AC, 3200)
    assert [finding.scope for finding in result.findings] == ["unspecified"]


def test_a_problem_that_cannot_mutate_gets_its_slowest_generated_case(carry_out):
    machine = Machine({"mine": lambda case: 0.5 if case.startswith("c" * 20) else linear(case)})
    (result,) = carry_out("slowest", machine, FIXED_WORDS).solutions
    assert result.slowest.input == "c" * 3199 + "\n"
    assert all(len(cases) == 1 for cases, _ in machine.runs)


def test_an_interrupt_keeps_the_slowest_case_so_far(carry_out):
    machine = Machine({"mine": linear})

    def interrupt_late():
        if len(machine.runs) == 60:
            raise KeyboardInterrupt
        return 0

    machine.before_run = interrupt_late
    record = carry_out("slowest", machine)
    (result,) = record.solutions
    assert (record.exit_code, result.verdict, result.slowest.size) == (130, None, 3200)
    assert Path(result.slowest.saved_as).is_file()


@pytest.mark.parametrize("seed", range(20))
def test_noise_and_rare_stalls_flag_nothing(carry_out, seed):
    machine = Machine(dict.fromkeys(("one", "other"), lambda case: linear(case) / 10), noise=0.5)
    machine.before_run = lambda: 0.06 if len(machine.runs) % 23 == seed else 0
    record = carry_out("run", machine, seed=seed, cases=40)
    assert all(len(result.speed.timings) == len(record.ladder.rungs) > 6 for result in record.solutions)
    assert record.outliers == []


def test_a_slow_case_that_only_the_search_met_is_flagged(carry_out):
    machine = Machine({"mine": lambda case: 0.1 if "hgfe" in case else linear(case)})
    (outlier,) = carry_out("run", machine, cases=3000).outliers
    assert outlier.kind == "case"
    assert "hgfe" in outlier.input
    assert outlier.cpu_seconds == pytest.approx(0.1, rel=0.1)


def test_a_slow_peer_is_flagged_and_its_growth_is_stated(carry_out):
    costs = {"square": lambda case: 5e-8 * len(case) ** 2, "linear": linear}
    record = carry_out("run", Machine(costs), cases=40)
    assert [(outlier.kind, outlier.solution) for outlier in record.outliers] == [("peer", "square")]
    assert [result.speed.growth for result in record.solutions] == pytest.approx([2, 1], abs=0.15)


def test_the_worst_case_at_the_bounds_is_timed_however_short_the_pass(carry_out):
    machine = Machine({"mine": lambda case: 0.7 if case.startswith("g" * 20) else 0.03})
    (result,) = carry_out("run", machine, cases=10, seconds=0.5).solutions
    assert result.slowest.input.startswith("g" * 20)


def test_the_pass_keeps_to_its_share_of_the_time(carry_out):
    with_pass, without = (Machine({"mine": lambda case: 0.001 + 10 * linear(case)}) for _ in range(2))
    carry_out("run", with_pass, cases=40)
    carry_out("run", without, cases=40, timing=False)
    assert 1 < with_pass.now - without.now < 3


@pytest.mark.parametrize(
    "points",
    [
        [("a", 10, 1), ("a", 20, 2), ("a", 39, 4)],
        [("a", 10, 1), ("b", 100, 100), ("c", 1000, 10_000)],
        [("a", size, 2.0**size) for size in (4, 8, 16, 32)],
        [("a", 10, 1), ("a", 100, 10), ("a", 1000, 100), ("b", 1000, 5000)],
        [("a", 10, 100), ("a", 100, 10), ("a", 1000, 1)],
    ],
    ids=["narrow span", "unlike cases", "exponential", "not the worst family", "falling"],
)
def test_growth_is_absent_where_no_power_would_be_true(points):
    assert growth_of([Timing(*point) for point in points]) is None


def blows_up_on_z(case):
    return 1e-9 * len(case) ** 3 if case[0] == "z" else linear(case) / 10


@pytest.fixture
def race(carry_out):
    """One solution blows up on one shape, far above the size that it declares for the search."""
    machine = Machine({"cubic": blows_up_on_z, "one": linear, "other": linear})
    return carry_out("run", machine, SHAPED, {"cubic": {"max_size": 100}}, cases=40)


def test_all_climb_the_same_cases_whatever_size_they_declare_until_the_cut_off(race):
    rungs = race.ladder.rungs
    assert [rung.size for rung in rungs] == sorted(rung.size for rung in rungs)
    assert all({"one", "other"} <= rung.seconds.keys() for rung in rungs)
    climbed = {
        shape: [rung.size for rung in rungs if rung.shape == shape and "cubic" in rung.seconds] for shape in "xz"
    }
    assert climbed == {"x": [100, 200, 400, 800, 1600], "z": [100, 200, 400, 800]}
    (stop,) = [rung for rung in rungs if rung.stopped]
    assert (stop.shape, stop.size, stop.stopped) == ("z", 800, ["cubic"])
    assert stop.seconds["cubic"] == race.ladder.cutoff_seconds
    assert (race.exit_code, [result.verdict for result in race.solutions]) == (0, [Verdict.AC] * 3)


def test_reach_is_estimated_on_the_worst_shape_and_marked_so(race):
    cubic, one, _ = (result.reach for result in race.solutions)
    assert (cubic.shape, cubic.estimated, cubic.everything) == ("z", True, False)
    assert cubic.size == pytest.approx(1000, rel=0.1)
    assert (one.size, one.estimated, one.everything) == (3200, False, True)


def test_a_solution_that_is_usually_the_fastest_is_an_outlier_where_it_blows_up(race):
    (outlier,) = race.outliers
    assert (outlier.solution, outlier.input, outlier.stopped) == ("cubic", "z" * 799 + "\n", True)
    assert outlier.again_seconds >= 8 * outlier.typical_seconds > 0


def test_one_figure_has_one_value_everywhere(race):
    for result in race.solutions:
        own = [rung.seconds[result.name] for rung in race.ladder.rungs if result.name in rung.seconds]
        assert [timing.cpu_seconds for timing in result.speed.timings] == own
        assert result.slowest.cpu_seconds == max(own)
    assert race.outliers[0].cpu_seconds == race.solutions[0].slowest.cpu_seconds


def test_a_time_out_on_the_ladder_is_a_finding_for_a_solution_that_declares_no_size(carry_out):
    record = carry_out("run", Machine({"cubic": blows_up_on_z}), SHAPED, cases=40)
    (result,) = record.solutions
    assert (record.exit_code, result.verdict, result.findings[0].input) == (1, Verdict.TLE, "z" * 1599 + "\n")
    assert (result.reach.size, result.reach.estimated) == (800, False)


def test_a_time_that_does_not_come_again_is_neither_an_outlier_nor_kept(carry_out):
    stalls = [0.3]
    machine = Machine({"mine": lambda case: stalls.pop() if stalls and case.count("y") == 1599 else linear(case)})
    record = carry_out("run", machine, SHAPED, cases=40)
    assert (stalls, record.outliers) == ([], [])
    assert record.solutions[0].slowest.cpu_seconds == pytest.approx(0.032, rel=0.1)
