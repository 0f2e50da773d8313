import io
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import report_records as records
from report_records import finding, run, solution

from harness.model import Scope, Verdict
from harness.record import Fault, Group, Regression, Shrinking, Slowest, SolutionResult
from harness.report import progress, terminal
from harness.report.wording.runs import summary


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def ordinary_terminal(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")


def shown(record, kind=io.StringIO, **options):
    stream = kind()
    terminal.show(record, Path("out"), stream, **options)
    return stream.getvalue()


def words(record, **options):
    return " ".join(shown(record, **options).split())


def test_one_wrong_file_fits_a_screen():
    text = shown(records.wrong())
    assert len(text.splitlines()) <= 26 and text.splitlines()[2].startswith("WA  mine.cpp")
    for part in ("seed 7", "prints 4 where the answer is 5", "K→ .→ S↓", "takes key 1", "no extra minute"):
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
    text = text[text.index("── Solutions") :]
    assert text.index("right_57") < text.index("right_00") < text.index("wrong_00") < text.index("broken_0")
    assert "group 5 wrong_04.cpp, wrong_09.cpp" in words(records.folder()) and "42 of 100 solutions failed" in text


@pytest.mark.parametrize(
    "part",
    [
        "astar_greedy prints 6 where the answer is 5, as expected",
        "2: astar_greedy 17 of 1,200 - 34 of 1,200",
        "row 1 original, dijkstra, networkx_oracle, reference, stateful_bfs and astar",
        "2.6 ms 75 ms > 0.5 s dijkstra",
        "slowest networkx_oracle: stopped at",
        "astar handles about 260 cells (estimate); stopped at 0.5 s on open_many_keys, 625 cells out/timed-12-open",
        "reference handles the largest cases timed, 10,000 cells",
        "networkx_oracle takes 346 ms where the others take 9 ms (open_many_keys, 64 cells; measured again: 353 ms)",
        "astar is stopped at 0.5 s where",
        "measured again: stopped at 0.5 s) out/outlier-2-astar.in",
        "2 disagreements with the right answer and 2 timing outliers among 8 solutions",
    ],
)
def test_the_built_in_run_says(part):
    assert words(records.built_in()).count(part) == 1


def test_verbose_adds_the_details():
    brief, verbose = words(records.built_in()), words(records.built_in(), verbose=True)
    for part in (
        "5 (right) original, dijkstra",
        "takes key 1",
        "input has CRLF line ends",
        "uniform 9,576",
        "cells^1.0",
    ):
        assert part in verbose and part not in brief


def test_long_names_are_shortened_to_where_they_differ():
    rows = [line for line in shown(records.classroom()).splitlines() if " AC " in line]
    assert max(map(len, rows)) <= 80
    assert all(f"student_{number:02}" in row for number, row in zip(range(9, 23), rows, strict=True))


def test_an_unspecified_finding_is_one_line_unless_it_fails_the_run():
    plain, warned = (shown(run(solution("a", *found))).splitlines() for found in ([], [records.stray_key()]))
    assert len(warned) == len(plain) + 1 and "warning  WA with a digit above M on the map" in warned
    assert "K.S" in shown(run(solution("a", records.stray_key(), passed=False), strict=True))


def test_a_pass_takes_twelve_lines_at_most_and_keeps_what_weighs_most():
    mine = solution("mine.cpp", records.stray_key(), cases=5, repeats=795, joined_only=3, largest=900)
    record = run(mine, configs=["harness.toml"], notes=["a long note " * 20] * 9, outliers=records.built_in().outliers)
    lines = shown(records.timed(record, {"mine.cpp": records.steady(1)})).splitlines()
    assert len(lines) <= 12 and "only 5 distinct inputs" in lines[-1]
    for part in ("harness.toml", "up to 900 cells", "3 of 5 cases", "2 timing outliers", "more, on the page"):
        assert part in "\n".join(lines)


def test_a_wrong_token_and_a_fault_of_the_jury_are_told_once():
    text = words(run(solution("a", finding(expected="152", actual="150", detail='token 1 is "150", expected "152"'))))
    assert "prints 150 where the answer is 152" in text and "token 1" not in text
    unjudged = solution(verdict=None, passed=False, cases=0, notes=["Not judged: the reference is at fault."])
    text = words(run(unjudged, fault=Fault("the reference", "exited with code 3")))
    assert text.count("exited with code 3") == text.count("at fault") == 1


def test_under_a_tolerance_the_mark_is_on_the_token_that_the_comparer_refused():
    found = finding(
        expected="1.0\n2.0\n", actual="1.001\n2.5\n", detail='token 2 is "2.5", expected "2.0"', pictures=[]
    )
    text = shown(run(solution("a", found)))
    assert "> 2.5" in text and "> 1.001" not in text


def test_a_failure_printed_early_is_not_printed_again():
    stream, final = io.StringIO(), records.built_in()
    printer = terminal.Printer(stream)
    printer.early(run(solution("original")))
    assert not stream.getvalue()
    for count in (7, 7, 8):
        printer.early(run(*final.solutions[:count]))
        assert stream.getvalue().count("as expected") == count - 6
    printer.finish(final, Path("out"))
    assert stream.getvalue() == shown(final)


def test_what_is_learned_after_an_early_failure_is_added():
    stream = io.StringIO()
    printer = terminal.Printer(stream)
    first, second = (solution(name, finding(input="7\n" * 99, saved_as="")) for name in "ab")
    printer.early(run(first, second))
    first.findings[0].saved_as = "cases/1.in"
    printer.finish(run(first, second, groups=[Group(["a", "b"])]), Path("out"))
    text = stream.getvalue()
    for part in ("prints 4", "rerun", "a and b fail in the same way", "cases/1.in", "out/finding-1-a.in"):
        assert text.count(part) == 1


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
        ({"scope": Scope.UNSPECIFIED, "build": "sanitized"}, "but the sanitized build prints 4 where the answer is 5"),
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
            "a passed 1,200 cases, with 1 warning.",
            "good",
        ),
        (
            run(solution("a", records.stray_key(), passed=False), strict=True),
            "a failed: 1 warning under --strict.",
            "bad",
        ),
        (run(solution(declared=[Verdict.WA], passed=False)), "mine.cpp failed: AC where WA was expected.", "bad"),
        (
            run(solution(), interrupted=True),
            "Interrupted after 1,200 cases. This is only what was found so far.",
            "warn",
        ),
        (run(solution(), fault=Fault("gen.py", "crashed")), "No verdict: gen.py is at fault.", "bad"),
        (run(solution(), solution("b.rs", verdict=None, passed=False)), "No verdict for b.rs.", "warn"),
        (records.assumed(), "mine.cpp fails if our assumptions about the input hold: check them.", "warn"),
        (run(solution("a", records.undefined())), "a failed: undefined behaviour.", "bad"),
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
    assert "newly broken a newly fixed c still failing b replayed 3 of 5 stored tests passed" in text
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


def test_progress_is_erased_while_something_else_is_printed():
    stream = Terminal()
    with progress.live(stream) as update:
        update("searching", None, 0)
        with update.hidden():
            assert stream.getvalue().endswith("\x1b[2K")
            stream.write("a finding\n")
        update("timing", None, 0)
    assert "timing" in stream.getvalue().split("a finding")[1]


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
