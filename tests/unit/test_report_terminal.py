import io
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import report_records as records
from report_records import finding, run, solution

from harness.model import Scope, Verdict
from harness.record import Fault, Regression, Shrinking, Slowest, SolutionResult
from harness.report import progress, terminal
from harness.report.wording import summary


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def ordinary_terminal(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")


def shown(record, kind=io.StringIO):
    stream = kind()
    terminal.show(record, Path("out"), stream)
    return stream.getvalue()


def words(record):
    return " ".join(shown(record).split())


def test_one_wrong_file_fits_a_screen():
    text = shown(records.wrong())
    assert len(text.splitlines()) <= 36
    for part in ("seed 7", "prints 4 where the answer is 5", "K→ .→ S↓", "takes key 1", "no extra minute", "of 64 MB"):
        assert part in text


@pytest.mark.parametrize("make", [records.wrong, records.built_in, records.folder, records.large, records.no_reference])
def test_lines_fit_80_columns_and_are_plain_when_piped(make):
    text = shown(make())
    assert max(map(len, text.splitlines())) <= 80
    assert "\x1b" not in text and "correct" not in text


def test_colour_is_for_a_terminal_without_no_color(monkeypatch):
    assert "\x1b[1;31m" in shown(records.wrong(), Terminal)
    monkeypatch.setenv("NO_COLOR", "1")
    assert shown(records.wrong(), Terminal) == shown(records.wrong())


def test_users_text_cannot_drive_the_terminal():
    text = shown(records.hostile())
    assert text.replace("\n", "").isprintable() and "\\x1b[31m\\x00" in text
    assert "\x1b[31m\x00" not in shown(records.hostile(), Terminal)


def test_an_ascii_stream_gets_ascii_arrows():
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    terminal.show(run(solution("孙.cpp", finding())), None, stream)
    assert b"K> .> Sv" in stream.buffer.getvalue() and b"\\u5b59.cpp" in stream.buffer.getvalue()


def test_a_folder_is_ranked_and_read_by_its_groups():
    text = shown(records.folder())
    assert text.count("right answer") == 5
    assert text.index("right_57") < text.index("right_00") < text.index("wrong_00") < text.index("broken_0")
    assert "Group 5, 8 solutions" in text and "42 of 100 solutions failed" in text


def test_the_built_in_run_shows_answers_skips_outliers_and_the_unspecified_apart():
    text = words(records.built_in())
    assert "5 (right) stateful_bfs, dijkstra" in text and "dijkstra AC 1,200 12" in text
    assert text.index("astar_keys_first prints") < text.index("Unspecified") < text.index("original prints")
    assert "original takes 720 ms where it usually takes 80 ms" in text and "outlier-1-original.in" in text


def test_a_solution_has_one_full_unspecified_finding_and_the_rest_by_title():
    crlf = finding(scope=Scope.UNSPECIFIED, open_point="CRLF line ends")
    text = words(run(solution("a", records.stray_key(), crlf)))
    assert text.count("right answer") == 1 and "a prints 4 where the answer is 5 (CRLF line ends)" in text


def test_a_large_input_is_a_preview_and_a_path():
    text = shown(run(solution("a.py", finding(input="123456 " * 500_000, pictures=[]))))
    assert len(text) < 2000 and str(Path("out/finding-1-a-py.in")) in text


@pytest.mark.parametrize(
    ("changes", "part"),
    [
        ({"input": "2 0 \r\n.K\r\n"}, "2 0␣\\r"),
        ({"input": "2 0\r\n"}, "\\r is a carriage return"),
        ({"expected": "1\n" * 99, "actual": "1\n" * 70 + "2\n" * 29}, "line 71: 2 where the answer has 1"),
        ({"actual": ""}, "prints nothing where the answer is 5"),
        ({"detail": "edge 3 is not in the graph"}, "gives a wrong answer"),
        ({"verdict": Verdict.RE, "detail": "died by SIGSEGV"}, "died by SIGSEGV"),
        ({"verdict": Verdict.RE, "stderr": "noise\n" * 99 + "IndexError\n"}, "noise IndexError"),
        ({"shrinking": Shrinking(1, 64, 20, 9, True)}, "Shrinking stopped early"),
        ({"case_count": 2, "pictures": [records.SMALL] * 2}, "Case 2 of 2"),
        ({"scope": Scope.UNSPECIFIED, "build": "sanitized"}, "only the sanitized build shows this"),
    ],
)
def test_a_finding_says(changes, part):
    assert part in " ".join(terminal.finding_text(finding(**changes), "cells").split())


@pytest.mark.parametrize(
    ("record", "text", "tone"),
    [
        (run(solution()), "mine.cpp passed 1,200 cases.", "good"),
        (
            run(solution("a", records.stray_key())),
            "a had no failure on valid input in 1,200 cases, and 1 unspecified finding.",
            "good",
        ),
        (
            run(solution("a", records.stray_key(), passed=False), strict=True),
            "a failed: 1 unspecified finding under --strict.",
            "bad",
        ),
        (run(solution(declared=[Verdict.WA], passed=False)), "mine.cpp failed: AC where it declares WA.", "bad"),
        (
            run(solution(), interrupted=True),
            "Interrupted after 1,200 cases. This is only what was found so far.",
            "warn",
        ),
        (run(solution(), fault=Fault("gen.py", "crashed")), "No verdict: gen.py is at fault.", "bad"),
        (run(solution(), solution("b.rs", verdict=None, passed=False)), "No verdict for b.rs.", "warn"),
        (records.no_reference(), "The solutions disagree on 1 input.", "bad"),
        (
            run(*records.no_reference().solutions),
            "No disagreement in 90 cases each; with no reference, none is judged.",
            "plain",
        ),
    ],
)
def test_the_outcome_claims_no_more_than_was_checked(record, text, tone):
    assert summary.outcome(record) == (text, tone)


def test_regress_slowest_and_compile_errors_are_shown():
    tests = Regression(passed=3, failing=["a", "b"], newly_broken=["a"], newly_fixed=["c"], first_run=False)
    text = words(run(solution(regression=tests), command="regress"))
    assert "newly broken a newly fixed c still failing b replayed 3 of 5 stored tests pass" in text
    slowest = Slowest(input="9 9\n", cpu_seconds=0.8, measured=412)
    text = words(run(solution(slowest=slowest), command="slowest"))
    assert "takes 800 ms of the 1 s allowed" in text and "slowest of 412 cases" in text
    broken = SolutionResult(name="a.c", verdict=Verdict.CE, cases=0, compiler_output="a.c:1: error: x", notes=["old"])
    assert "a.c:1: error: x" in words(run(broken)) and "note old" in words(run(broken))


def test_a_whole_large_picture_is_drawn():
    stream = io.StringIO()
    terminal.show_picture(records.corridor(), stream)
    assert stream.getvalue().count("#" * 99) == 50 and "60,588" in stream.getvalue()


def test_a_table_sets_numbers_right_and_leaves_them_as_written():
    lines = terminal.table([["a\x1b", "1e5", "1.50"], ["b", "x", 1200]], ["name", "word", "rate"]).splitlines()
    assert lines[2:] == ["a\\x1b   1e5       1.50", "b       x         1200"]


def test_progress_starts_its_thread_late_and_ends_it():
    stream, before = Terminal(), set(threading.enumerate())
    with progress.live(stream) as update:
        assert set(threading.enumerate()) == before and not stream.getvalue()
        update("[red]a\x07.cpp", 0.5, 1234)
        (refresher,) = set(threading.enumerate()) - before
    refresher.join(5)
    update("too late", None, 0)
    assert not refresher.is_alive() and "too late" not in stream.getvalue()
    assert "1,234 cases" in stream.getvalue() and "[red]a\\x07.cpp" in stream.getvalue()


def test_progress_is_silent_and_light_when_piped():
    program = """
import sys
from harness.report import progress
from harness.report import store
with progress.live(sys.stdout) as update:
    update("searching", 0.5, 1)
print({"rich", "jinja2", "tabulate"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
