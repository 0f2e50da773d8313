"""Who is to blame for a dialogue."""

import pytest

from harness.execution import Builder, Runner
from harness.jury.interactor import Interactor, Scene
from harness.jury.program import JuryProgram
from harness.model import JuryFault, Limits

ECHO = """import sys, time
for number in range(int(open(sys.argv[1]).read())):
    print(number, flush=True)
    PAUSE
    if input() != str(number):
        sys.exit(1)
"""
PARROT = "import sys\nfor line in sys.stdin:\n    print(line, end='', flush=True)\n"


@pytest.fixture(scope="module")
def runner():
    with Runner() as runner:
        yield runner


@pytest.fixture
def hear(runner, tmp_path):
    def hear(solution, interactor=ECHO, *, pause="pass", text="1", seconds=9, most_turns=100, **settings):
        programs = []
        for name, source in (("solution.py", solution), ("judge.py", interactor.replace("PAUSE", pause))):
            (tmp_path / name).write_text(source)
            programs.append(Builder().build(tmp_path / name))
        judge = Interactor(JuryProgram("the judge", programs[1], runner), **({"style": "testlib"} | settings))
        return judge.hear(programs[0], Limits(seconds, 64), Scene(text), most_turns=most_turns)

    return hear


@pytest.mark.parametrize(
    ("solution", "verdict"),
    [
        ("print(7, flush=True)\nraise SystemExit(3)", "WA"),
        ("print(7, flush=True)\ninput()\ninput()", "WA"),
        ("input()\nraise SystemExit(3)", "RE"),
        ("print(input())\nraise SystemExit(3)", "RE"),
        ("pass", "WA"),
        ("import time\ntime.sleep(60)", "TLE"),
        ("import time\nprint(input(), flush=True)\ntime.sleep(60)", "TLE"),
        ("import time\nkept = b'x' * (100 << 20)\ntime.sleep(60)", "MLE"),
    ],
)
def test_the_first_cause_decides_though_the_interactor_is_late(hear, solution, verdict):
    hearing = hear(solution, pause="time.sleep(0.1)", seconds=0.3 if verdict == "TLE" else 9)
    assert (hearing.verdict, hearing.conversation.stalled) == (verdict, False)


def test_neither_sides_sleep_is_a_stall_or_charged_to_the_other(hear):
    assert hear(PARROT, pause="time.sleep(0.8)", seconds=0.3).verdict == "AC"
    reader = "import threading, time\nthreading.Thread(target=input, daemon=True).start()\n"
    assert hear(reader + "time.sleep(0.3)\nprint(0, flush=True)\nimport os\nos._exit(0)").verdict == "AC"


def test_a_long_dialogue_is_unrecorded_or_lacks_its_middle(hear):
    hearing = hear(PARROT, text="200")
    assert (hearing.verdict, hearing.conversation.dialogue) == ("AC", None)
    at_once = "import sys\nprint('x\\n' * 700_000, end='', flush=True)\nsys.exit(input() != 'done')"
    dialogue = hear("for _ in range(700_000):\n    input()\nprint('done')", at_once).conversation.dialogue
    assert dialogue.endswith("< x\n> done\n") and "lines left out" in dialogue and len(dialogue) < 200_000


def test_an_interactor_may_close_its_output_for_the_solution_to_see_the_end(hear):
    closing = "import os, sys\nos.write(1, b'7')\nos.close(1)\nsys.exit(sys.stdin.read() != '7\\n')"
    assert hear("import sys\nprint(sys.stdin.read())", closing).verdict == "AC"


def test_endless_questions_are_the_solutions_fault_though_the_time_is_the_interactors(hear):
    hearing = hear(PARROT, pause="time.sleep(0.0007)", text="1000000", seconds=0.3, most_turns=0)
    assert hearing.verdict == "TLE" and "still asking" in hearing.solution.ending


def test_a_flood_is_the_solutions_fault(hear):
    drain = "import sys\nwhile sys.stdin.buffer.read(1 << 20):\n    pass"
    assert hear("while True:\n    print('x' * 100_000)", drain).verdict == "OLE"


def test_the_solution_cannot_read_the_hidden_input(hear):
    from harness.execution.run.watcher.containment import LANDLOCK_VERSION

    if not LANDLOCK_VERSION:
        pytest.skip("needs Landlock")
    telling = "import os, sys\nprint(os.path.abspath(sys.argv[1]), flush=True)\ninput()"
    hearing = hear("print(open(input()).read())", telling)
    assert hearing.verdict == "RE" and "PermissionError" in hearing.solution.stderr


@pytest.mark.parametrize("talks", [True, False])
def test_each_pass_is_a_fresh_run_on_the_next_input(hear, talks):
    judge = """import os, sys
text, kept = open(sys.argv[1]).read(), sys.argv[3] + "first"
print(text, end="", flush=True)
said = input()
if os.path.exists(kept):
    sys.exit(42 if said + "\\n" == open(kept).read() else 43)
open(kept, "w").write(text)
open(sys.argv[3] + "nextpass.in", "w").write(said + "\\n")
sys.exit(42)
"""
    settings = {"text": "5\n", "style": "icpc", "most_passes": 2, "talks": talks}
    hearing = hear("print(-int(input()))", judge, **settings)
    assert (hearing.verdict, hearing.conversation.dialogue) == ("AC", "< 5\n> -5\n---\n< -5\n> 5\n")
    assert hear("print(int(input()) + 1)", judge, **settings).verdict == "WA"
    with pytest.raises(JuryFault, match="no verdict within 2 passes"):
        hear("print(input())", judge.replace("os.path.exists(kept)", "False"), **settings)
