"""`harness run` on a user's own files."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest
from command import HARNESS, REPO, TIMER_TOO_LONG, harness, judged, lean

QUICK = ("--cases", 300, "--seed", 1, "--no-timing")
UNIFORM = ("--generator", "uniform", "--cases", 200, "--seed", 1)
cpp = pytest.mark.needs("g++")


def library(problem, name):
    return REPO / "solutions" / f"hdu{problem}" / "wrong" / f"{name}.py"


@cpp
def test_a_wrong_file_gets_a_small_true_counterexample_and_its_cause(tmp_path):
    source = lean(1072, tmp_path, changes=[("if (timer <= best[r][c]) continue;", "if (best[r][c]) continue;")])
    record = judged(tmp_path, "run", "--problem", 1072, "--solution", "mine.cpp", "--seed", 1, "--cases", 3000)
    (solution,) = record["solutions"]
    (finding,) = solution["findings"]
    assert (record["exit_code"], solution["name"], solution["verdict"], finding["scope"]) == (
        1,
        "mine.cpp",
        "WA",
        "valid",
    )
    assert finding["shrinking"]["size"] <= 24
    assert finding["cause"]["fault"] == "visited_ignores_timer"
    assert finding["pictures"][0]["route"][-1][2] == int(finding["expected"])
    subprocess.run(["g++", source, "-o", tmp_path / "mine"], check=True)
    again = subprocess.run(tmp_path / "mine", input=finding["input"], capture_output=True, text=True)
    assert again.stdout == finding["actual"] != finding["expected"]
    assert harness(tmp_path, *shlex.split(finding["reproduce"])[1:]).returncode == 1


@cpp
def test_a_right_file_passes_every_stage(tmp_path):
    lean(1072, tmp_path)
    record = judged(tmp_path, "run", "--problem", "HDU1072", "--solution", "mine.cpp", "--seed", 1, "--time", 0.3)
    (solution,) = record["solutions"]
    assert (record["exit_code"], solution["verdict"], solution["findings"]) == (0, "AC", [])
    assert solution["cases"] == sum(source["checked"] for source in solution["coverage"])
    assert solution["exhausted"].startswith("every valid grid")
    assert solution["speed"]["timings"]
    (folder,) = (tmp_path / "reports").glob("*1072")
    assert {"run.json", "report.md", "report.html", "junit.xml"} <= {path.name for path in folder.iterdir()}


@cpp
def test_the_same_seed_gives_the_same_finding_on_any_number_of_jobs(tmp_path):
    lean(1072, tmp_path, changes=[("return at.minutes + 1;", "return at.minutes + 1 + (at.minutes == 12);")])
    outcomes = []
    for jobs in (1, 3):
        words = ("--generator", "uniform", "--cases", 100_000, "--seed", 4, "--jobs", jobs, "--out", jobs)
        (solution,) = judged(tmp_path, "run", "--problem", 1072, "mine.cpp", *words, afresh=True)["solutions"]
        outcomes.append((solution["cases"], solution["findings"][0]["input"], solution["findings"][0]["expected"]))
    assert outcomes[0] == outcomes[1]
    assert outcomes[0][2] == "13\n"


@cpp
def test_allowed_undefined_behaviour_is_unspecified_and_fails_under_strict(tmp_path):
    test = "r < 0 || r >= n || c < 0 || c >= m || grid[r][c] == 0"
    lean(1072, tmp_path, changes=[(test, "grid[r][c] == 0 || r < 0 || r >= n || c < 0 || c >= m")])
    record = judged(
        tmp_path, "run", "--problem", 1072, "--solution", "mine.cpp", *QUICK, "--strict", "--allow-undefined"
    )
    (solution,) = record["solutions"]
    (finding,) = solution["findings"]
    assert (record["exit_code"], solution["verdict"], finding["scope"]) == (1, "AC", "unspecified")
    assert "mine.cpp:17" in finding["cause"]["summary"]


@cpp
def test_a_crash_is_explained_with_its_source_line(tmp_path):
    lean(
        1072, tmp_path, changes=[("int head = 0,", "if (n > 4) *(volatile int *)(long)(n - n) = 1;\n    int head = 0,")]
    )
    (solution,) = judged(tmp_path, "run", "--problem", 1072, "--solution", "mine.cpp", *UNIFORM)["solutions"]
    (finding,) = solution["findings"]
    assert (finding["verdict"], finding["input"].splitlines()[1]) == ("RE", "5 1")
    assert "SIGSEGV" in finding["detail"]
    assert "mine.cpp:10" in finding["cause"]["summary"]


@cpp
def test_a_folder_is_ranked_and_grouped_and_a_broken_file_stops_nothing(tmp_path):
    lean(1072, tmp_path, "class/ann/a.cpp")
    lean(1072, tmp_path, "class/bob/a.cpp", TIMER_TOO_LONG)
    lean(1072, tmp_path, "class/c.cpp", [*TIMER_TOO_LONG, ("{1, -1, 0, 0}", "{-1, 1, 0, 0}")])
    shutil.copy(library(1072, "debug_print"), tmp_path / "class" / "d.py")
    (tmp_path / "class" / "broken.py").write_text("def (")
    (tmp_path / "class" / "notes.txt").write_text("not source")
    record = judged(tmp_path, "run", "--problem", 1072, "--solution", "class", *UNIFORM[:3], 2000, "--seed", 1)
    verdicts = {solution["name"]: solution["verdict"] for solution in record["solutions"]}
    assert verdicts == {"ann/a.cpp": "AC", "bob/a.cpp": "WA", "c.cpp": "WA", "d.py": "WA", "broken.py": "CE"}
    assert sorted(sorted(group["solutions"]) for group in record["groups"]) == [["bob/a.cpp", "c.cpp"], ["d.py"]]
    assert any("notes.txt" in note for note in record["notes"])
    names, differing = record["agreement"]["solutions"], record["agreement"]["differing"]
    assert differing[names.index("bob/a.cpp")][names.index("c.cpp")] == 0
    assert differing[names.index("d.py")][names.index("ann/a.cpp")] > 0


def test_a_lost_line_is_matched_to_its_known_fault(tmp_path):
    shutil.copy(library(5025, "zero_keys_ends_input"), tmp_path / "mine.py")
    (solution,) = judged(tmp_path, "run", "--problem", 5025, "--solution", "mine.py", *UNIFORM)["solutions"]
    cause = solution["findings"][0]["cause"]
    assert (cause["kind"], cause["fault"]) == ("form", "zero_keys_ends_input")


@cpp
def test_a_template_for_x86_builds_anywhere(tmp_path):
    lean(1072, tmp_path, changes=[("#include <cstdio>", '#pragma GCC target("avx2,popcnt")\n#include <cstdio>')])
    assert judged(tmp_path, "run", "--problem", 1072, "--solution", "mine.cpp", *UNIFORM)["exit_code"] == 0


def test_with_no_compiler_python_still_works_and_cpp_says_what_to_install(tmp_path):
    lean(1072, tmp_path)
    bare = os.environ | {"PATH": str(tmp_path)}
    assert harness(tmp_path, "run", "--problem", 1072, "--solution", "dijkstra", *UNIFORM, env=bare).returncode == 0
    refused = harness(tmp_path, "run", "--problem", 1072, "--solution", "mine.cpp", env=bare)
    assert refused.returncode == 2
    assert b"install" in refused.stderr.lower()


def test_a_solution_that_checked_nothing_is_not_passed(tmp_path):
    words = ("--solution", "networkx_oracle", "--generator", "most_states", "--cases", 1)
    record = judged(tmp_path, "run", "--problem", 5025, *words)
    (solution,) = record["solutions"]
    assert (record["exit_code"], solution["verdict"], solution["cases"], solution["skipped"]) == (2, None, 0, 1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--problem", 9999], "9999"),
        (["--problem", 1072, "--solution", "gone.cpp"], "gone.cpp"),
        (["--problem", 1072, "--solution", "dijkstr"], "dijkstra"),
        (["--problem", 1072, "--generator", "none"], "uniform"),
        (["--problem", 1072, "--time", "nan"], "nan"),
        (["--problem", 1072, "--cases", 0], "--cases"),
        (["--problem", 1072, "--out", "file/reports"], "file/reports"),
        (["--problem", 1072, "--solution", "file"], "known language"),
        ([], "--problem"),
    ],
)
def test_bad_usage_gets_exit_2_and_no_traceback(tmp_path, words, message):
    (tmp_path / "file").touch()
    done = harness(tmp_path, "run", *words)
    assert done.returncode == 2
    assert message in done.stderr.decode()
    assert b"Traceback" not in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_keeps_what_was_found_and_passes_nobody(tmp_path, number):
    shutil.copy(library(1072, "debug_print"), tmp_path / "wrong.py")
    # It is right, and shows by its process name that the search has gone on to a long batch.
    right = (REPO / "solutions" / "hdu1072" / "stateful_bfs.py").read_text()
    marker = f"long{os.getpid()}"
    pause = (
        "import os, time\n"
        "if os.fstat(0).st_size > 20000:\n"
        f"    __import__('ctypes').CDLL(None).prctl(15, b'{marker}')\n"
        "    time.sleep(0.5)\n"
    )
    (tmp_path / "right.py").write_text(pause + right)
    words = ["run", "--problem", "1072", "--solution", ".", "--generator", "uniform", "--time", "200", "--json"]
    with subprocess.Popen([HARNESS, *words], cwd=tmp_path, stdout=subprocess.PIPE) as process:
        while process.poll() is None and marker not in process_names():
            time.sleep(0.02)
        process.send_signal(number)
        record = json.loads(process.stdout.read())
    assert (process.returncode, record["interrupted"]) == (130, True)
    assert {each["name"]: each["verdict"] for each in record["solutions"]} == {"right.py": None, "wrong.py": "WA"}
    assert list((tmp_path / "reports").glob("*/report.html"))
    assert marker not in process_names()


def process_names():
    names = []
    for path in Path("/proc").glob("[0-9]*/comm"):
        with suppress(OSError):
            names.append(path.read_text().strip())
    return names
