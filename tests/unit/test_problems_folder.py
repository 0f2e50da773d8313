import shutil
from pathlib import Path
from random import Random

import pytest
from cases import batch_of, read, smaller

from harness.execution import Builder, Runner
from harness.model import HarnessError, InvalidInput, JuryFault, Scope
from harness.problems.folder import from_folder

BOOKINGS = Path(__file__).parents[2] / "examples" / "bookings"
BASE = 'generator = "crowded.py"\nreference = "reference.py"\n'
CASE = "1\n2\n0 2 5\n1 3 4\n"


@pytest.fixture
def load(tmp_path):
    def make(config=None, hooks=""):
        folder = shutil.copytree(BOOKINGS, tmp_path / "bookings")
        if config is not None:
            (folder / "problem.toml").write_bytes(config.encode())
        with (folder / "hooks.py").open("a") as file:
            file.write(hooks)
        made.append(from_folder(folder, Builder(), runner))
        return made[0]

    made = []
    with Runner() as runner:
        yield make
        for problem in made:
            problem.close()


def test_a_config_saved_on_windows_is_read(load):
    problem = load("\ufeff" + (BASE + "time_limit = 0.5\n").replace("\n", "\r\n"))
    assert problem.limits.seconds == 0.5
    assert [generator.name for generator in problem.generators] == ["crowded"]
    assert [test.name for test in problem.tests] == ["samples/1"]
    assert {solution.name for solution in problem.solutions} == {"by_end", "best_pay_first"}


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (BASE + "timelimit = 1", "unknown key `timelimit`; did you mean `time_limit`"),
        (BASE + 'time_limit = "1s"', "at `time_limit`"),
        (BASE + "memory_limit = 0", "at `memory_limit`"),
        (BASE + 'checker = "gone.py"', "`checker` names 'gone.py'"),
        (BASE + "title = Bookings", "not valid TOML.*title = Bookings"),
        (BASE + "max_cases = 5", "`max_cases` needs `hooks`"),
        (BASE + '[[generators]]\nfile = "largest.py"\ntime_limit = 1', "`time_limit`.*move it above"),
        (BASE + '[[generators]]\nfile = "crowded.py"', "both named crowded"),
        ('generator = "crowded.py"', "needs the key `reference`"),
        ('reference = "reference.py"', "needs the key `generator`"),
    ],
)
def test_a_mistake_is_reported_with_its_key(load, config, message):
    with pytest.raises(HarnessError, match=message):
        load(config)


def test_hooks_give_the_whole_contract(load):
    problem = load()
    assert read(problem, problem.framing.join([CASE, CASE]).replace("\n", " \r\n")) == [CASE, CASE]
    assert problem.grader.expected(problem.solve([CASE, CASE])) == "5\n5\n"
    assert (problem.format.size(CASE), problem.format.size_unit) == (2, "offers")
    assert problem.format.draw(CASE).rows == ["==.", ".=="]
    assert problem.doubt(batch_of([CASE] * 50)) is None
    assert problem.doubt(batch_of([CASE] * 51)).scope is Scope.UNSPECIFIED
    rng = Random(1)
    nearby = {*smaller(problem, CASE), *(problem.format.mutate(CASE, rng) for _ in range(40))}
    assert len(nearby) > 15
    assert all(problem.framing.split(case) == [case] for case in nearby)


@pytest.mark.parametrize(("text", "rule"), [("1\n1\n3 3 1\n", "start < end"), ("1\n2\n0 1 1\n", "parse raised")])
def test_an_invalid_input_is_told_its_rule(load, text, rule):
    with pytest.raises(InvalidInput, match=rule):
        load().framing.split(text)


@pytest.mark.parametrize(
    ("hook", "use"),
    [
        ("parse", lambda problem: problem.framing.split(CASE)),
        ("validate", lambda problem: problem.framing.split(CASE)),
        ("render", lambda problem: problem.framing.join([CASE, CASE])),
        ("smaller", lambda problem: list(smaller(problem, CASE))),
        ("mutate", lambda problem: problem.format.mutate(CASE, Random(1))),
        ("size", lambda problem: problem.format.size(CASE)),
        ("draw", lambda problem: problem.format.draw(CASE)),
    ],
)
def test_a_hook_that_raises_is_a_fault_of_the_jury(load, hook, use):
    with pytest.raises(JuryFault, match=rf"hooks\.py failed in {hook}: ZeroDivisionError.*line \d+") as fault:
        use(load(hooks=f"\ndef {hook}(*_): return 1 / 0\n"))
    assert fault.value.input == CASE


def test_a_render_that_changes_the_problem_is_caught(load):
    with pytest.raises(JuryFault, match="changes an input's answer"):
        load(hooks="\ndef render(cases): return '1\\n1\\n0 1 1\\n'\n").grader.audit(batch_of([CASE]))
