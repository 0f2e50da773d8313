"""A known fault is named when it is there, whatever the order of ties, and never when it is not."""

import contextlib
import io
import runpy
from dataclasses import replace
from functools import cache
from random import Random
from unittest.mock import patch

import pytest
from toy import bench_of, problem_of_lines

from harness import api
from harness.commands.probes import record_probes
from harness.execution import Builder, Runner
from harness.explain.known_fault import KnownFault
from harness.explain.known_fault.probe_match import best_fit
from harness.inputs.format import Format
from harness.model import HarnessError
from harness.problem import Generator
from harness.problems import builtin
from harness.problems.declared import read_declared
from harness.problems.probes import load_probes
from harness.report.causes import cause_of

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
        patch("sys.stdin", io.StringIO(builtin(problem).framing.join(cases))),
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
    return best_fit(probes_of(problem), answers)


RECORDED = [(problem, name) for problem in PROBLEMS for name in probes_of(problem).faults]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_probes_are_valid_and_rightly_answered(problem):
    probes, rules = probes_of(problem), builtin(problem)
    assert rules.framing.split(rules.framing.join(probes.cases)) == probes.cases
    assert not any(map(rules.format.doubt, probes.cases))
    assert list(rules.solve(probes.cases).answers) == probes.answers


@pytest.mark.parametrize("problem, name", RECORDED)
def test_a_recorded_solution_still_answers_as_recorded_and_is_told_from_the_others(problem, name):
    probes, solution = probes_of(problem), declared(problem, name)
    answers = outputs(solution.path, problem, probes.cases)
    advice = f"run `harness probes --problem {problem}`"
    assert answers == recorded_answers(problem, name), advice
    fit = best_fit(probes, answers)
    cause = cause_of(KnownFault(declared(problem, fit.fault), fit))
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
    assert diagnose_edited(tmp_path, problem, "stateful_bfs", old, new) is None


@pytest.mark.parametrize("problem", PROBLEMS)
def test_right_answers_and_noise_match_nothing(problem):
    right, rng = right_answers(problem), Random(1)
    for share in (0, 0.02, 0.2, 1):
        noisy = [rng.choice(right) if rng.random() < share else answer for answer in right]
        assert best_fit(probes_of(problem), noisy) is None


def test_missing_answers_are_no_evidence_either_way():
    probes, answers = probes_of("1072"), recorded_answers("1072", "timer_one_long")
    most = [answer if index % 4 else None for index, answer in enumerate(answers)]
    few = [None if index % 4 else answer for index, answer in enumerate(answers)]
    assert best_fit(probes, most).fault == "timer_one_long"
    assert best_fit(probes, few) is None


@pytest.mark.parametrize(("printed", "named"), [("3", "plain_queue"), ("4", "")])
def test_a_fault_explains_only_an_output_that_it_gives(tmp_path, printed, named):
    case, source = "2 0\n.K\nTS\n0 0\n", declared("5025", "plain_queue").path.read_text()
    (tmp_path / "mine.py").write_text(
        f"import io, sys\ntext = sys.stdin.read()\nif text == {case!r}: sys.exit(print({printed}))\n"
        f"sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))\n{source}"
    )
    (tmp_path / "cases" / "5025").mkdir(parents=True)
    (tmp_path / "cases" / "5025" / "one.in").write_text(case)
    (result,) = api.regress("5025", tmp_path / "mine.py", test="saved/one", out=tmp_path).solutions
    (finding,) = result.findings
    assert (finding.actual, finding.cause.fault) == (f"{printed}\n", named)
    assert "plain_queue" in finding.cause.evidence


DOUBLING = problem_of_lines(
    Format(), lambda text: 2 * int(text), [Generator("all", "", lambda seed, count: [f"{n}\n" for n in range(count)])]
)


def test_recording_keeps_the_faults_that_give_each_case_its_own_answer(tmp_path):
    with Runner() as runner:
        with pytest.raises(HarnessError, match="cannot have probes"):
            record_probes(bench_of(DOUBLING, runner, Builder()), 1)
        (tmp_path / "wrong").mkdir()
        library = {"tens": "2 * n + (n % 10 == 0)", "leftover": "2 * n + index % 2", "chatty": "'n =', 2 * n"}
        for name, printed in library.items():
            (tmp_path / "wrong" / f"{name}.py").write_text(
                f'# harness: verdicts = ["WA"]\nfor index, n in enumerate(map(int, open(0))): print({printed})\n'
            )
        bench = bench_of(replace(DOUBLING, solutions=read_declared(tmp_path)), runner, Builder())
        text = record_probes(bench, 1)
        assert record_probes(bench, 1) == text
    (tmp_path / "probes.json").write_text(text)
    probes = load_probes(tmp_path / "probes.json")
    assert list(probes.faults) == ["tens"]
    answers = [str(2 * number + (number % 10 == 0)) for number in map(int, probes.cases)]
    assert best_fit(probes, answers).fault == "tens"


@pytest.mark.parametrize("text", ["{", '{"cases": ["1"], "answers": [], "faults": {}}'])
def test_a_damaged_file_is_named(tmp_path, text):
    (tmp_path / "probes.json").write_text(text)
    with pytest.raises(HarnessError, match=r"probes\.json"):
        load_probes(tmp_path / "probes.json")
