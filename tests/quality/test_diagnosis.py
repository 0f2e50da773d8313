"""A known fault is named when it is there, whatever the order of ties, and never when it is not."""

import contextlib
import io
import runpy
from functools import cache
from random import Random
from unittest.mock import patch

import pytest
from harness.engine.diagnosis import could_explain, match_known_fault
from harness.engine.probes import load_probes, record_probes

from harness.execution import Builder, Runner
from harness.model import HarnessError, Limits
from harness.problem import Block, Generator, Problem
from harness.problems import builtin
from harness.problems.declared import read_declared

PROBLEMS = ["1072", "5025"]
DIRECTIONS = "((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))"
CLOCKWISE = "((row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column))"


@cache
def probes_of(problem):
    return load_probes(builtin(problem).probes)


def declared(problem, name):
    return next(solution for solution in builtin(problem).solutions if solution.name == name)


def right_answers(problem):
    return [answer.strip() for answer in probes_of(problem).answers]


def recorded_answers(problem, name):
    wrong = probes_of(problem).faults[name].answers
    return [wrong.get(index, [right])[0] for index, right in enumerate(right_answers(problem))]


def outputs(path, problem, cases):
    with (
        patch("sys.stdin", io.StringIO(builtin(problem).join(cases))),
        contextlib.redirect_stdout(io.StringIO()) as out,
    ):
        runpy.run_path(str(path), run_name="__main__")
    return out.getvalue().split()


def diagnose_edited(folder, problem, name, old, new):
    source = declared(problem, name).path.read_text()
    assert old in source
    (folder / "edited.py").write_text(source.replace(old, new))
    answers = outputs(folder / "edited.py", problem, probes_of(problem).cases)
    assert answers != right_answers(problem)
    return match_known_fault(probes_of(problem), answers)


RECORDED = [(problem, name) for problem in PROBLEMS for name in probes_of(problem).faults]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_probes_are_valid_and_rightly_answered(problem):
    probes, rules = probes_of(problem), builtin(problem)
    assert rules.split(rules.join(probes.cases)) == probes.cases
    assert not rules.open_point_in(probes.cases)
    assert list(rules.solve(probes.cases).answers) == probes.answers


@pytest.mark.parametrize("problem, name", RECORDED)
def test_a_recorded_solution_still_answers_as_recorded_and_is_told_from_the_others(problem, name):
    probes, solution = probes_of(problem), declared(problem, name)
    answers = outputs(solution.path, problem, probes.cases)
    advice = f"run `harness probes --problem {problem}`"
    assert answers == recorded_answers(problem, name), advice
    cause = match_known_fault(probes, answers)
    assert (cause.kind, cause.fault, cause.summary) == ("known", name, solution.summary), advice
    wrong = sum(answer != right for answer, right in zip(answers, right_answers(problem), strict=True))
    assert cause.evidence.startswith(f"wrong on {wrong} of {len(answers)} probe cases")


@pytest.mark.parametrize(
    "problem, name, old, new",
    [
        ("1072", "visited_has_reset_flag", DIRECTIONS, CLOCKWISE),
        ("1072", "visited_ignores_timer", DIRECTIONS, CLOCKWISE),
        ("5025", "plain_queue", CLOCKWISE, DIRECTIONS),
        (
            "5025",
            "visited_ignores_snakes",
            "from heapq import heappop, heappush",
            "heappush = list.append\nheappop = lambda queue: queue.pop(queue.index(min(queue, key=lambda e: e[0])))",
        ),
    ],
)
def test_a_fault_is_named_under_another_order_of_ties(tmp_path, problem, name, old, new):
    assert diagnose_edited(tmp_path, problem, name, old, new).fault == name


@pytest.mark.parametrize(
    "problem, old, new",
    [
        ("1072", "line.index(START), 6)", "line.index(START), 5)"),
        ("1072", "6 if grid", "7 if grid"),
        ("1072", "!= WALL", "not in (WALL, RESET)"),
        ("5025", "minutes + 1", "minutes + 1 + (state[0] == place)"),
        ("5025", 'cells[place + step] != "#"', 'cells[place + step] not in "#S"'),
        ("5025", "return minutes", "return -1"),
    ],
)
def test_a_mistake_that_is_not_in_the_library_matches_nothing(tmp_path, problem, old, new):
    cause = diagnose_edited(tmp_path, problem, "stateful_bfs", old, new)
    assert (cause.kind, cause.fault) == ("unknown", "")


@pytest.mark.parametrize("problem", PROBLEMS)
def test_right_answers_and_noise_match_nothing(problem):
    right, rng = right_answers(problem), Random(1)
    for share in (0, 0.02, 0.2, 1):
        noisy = [rng.choice(right) if rng.random() < share else answer for answer in right]
        assert match_known_fault(probes_of(problem), noisy).kind == "unknown"


def test_missing_answers_are_no_evidence_either_way():
    probes, answers = probes_of("1072"), recorded_answers("1072", "timer_one_long")
    most = [answer if index % 4 else None for index, answer in enumerate(answers)]
    few = [None if index % 4 else answer for index, answer in enumerate(answers)]
    assert match_known_fault(probes, most).fault == "timer_one_long"
    assert match_known_fault(probes, few).kind == "unknown"


def test_a_fault_could_explain_only_an_output_that_it_gives():
    problem, known = builtin("5025"), declared("5025", "plain_queue")
    program, case = Builder().build(known.path), "2 0\n.K\nTS\n"
    with Runner() as runner:
        assert could_explain(problem, known, program, runner, case, "3\n")
        assert not could_explain(problem, known, program, runner, case, "4\n")


class Doubling(Problem):
    id, title, limits, batchable = "doubling", "Doubling", Limits(1, 64), True
    generators = (Generator("all", "", lambda seed, count: [f"{number}\n" for number in range(count)]),)
    solutions = ()

    def join(self, cases):
        return "".join(cases)

    def solve(self, cases):
        return Block(cases, [f"{2 * int(case)}\n" for case in cases])


def test_recording_keeps_the_faults_that_give_each_case_its_own_answer(tmp_path):
    problem = Doubling()
    with Runner() as runner:
        with pytest.raises(HarnessError, match="cannot have probes"):
            record_probes(problem, Builder(), runner, 1)
        (tmp_path / "wrong").mkdir()
        library = {"tens": "2 * n + (n % 10 == 0)", "leftover": "2 * n + index % 2", "chatty": "'n =', 2 * n"}
        for name, printed in library.items():
            (tmp_path / "wrong" / f"{name}.py").write_text(
                f'# harness: verdicts = ["WA"]\nfor index, n in enumerate(map(int, open(0))): print({printed})\n'
            )
        problem.solutions = read_declared(tmp_path)
        text = record_probes(problem, Builder(), runner, 1)
        assert record_probes(problem, Builder(), runner, 1) == text
    (tmp_path / "probes.json").write_text(text)
    probes = load_probes(tmp_path / "probes.json")
    assert list(probes.faults) == ["tens"]
    answers = [str(2 * number + (number % 10 == 0)) for number in map(int, probes.cases)]
    assert match_known_fault(probes, answers).fault == "tens"


@pytest.mark.parametrize("text", ["{", '{"cases": ["1"], "answers": [], "faults": {}}'])
def test_a_damaged_file_is_named(tmp_path, text):
    (tmp_path / "probes.json").write_text(text)
    with pytest.raises(HarnessError, match=r"probes\.json"):
        load_probes(tmp_path / "probes.json")
