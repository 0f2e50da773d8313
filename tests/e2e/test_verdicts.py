"""Whatever a program does, it gets the verdict that a judge would give."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from command import judged, write_files

from harness.execution import Builder, Runner, sanitizer_report
from harness.execution.run.watcher.containment import LANDLOCK_VERSION
from harness.model import Limits, Verdict

pytestmark = pytest.mark.needs("gcc")

LIMITS = Limits(0.3, 64, output_megabytes=1)
ROOMY = Limits(10, 64, output_megabytes=1)
WATCHER = "exited with code 9" if LANDLOCK_VERSION >= 6 else "process that watched it"

ACTOR = r"""
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#define ACT(name) if (!strcmp(argv[1], name))
char reserved[1 << 30];
void touch(long megabytes) { for (long i = 0; i < megabytes << 20; i += 1024) ((volatile char *)reserved)[i] = 1; }
void spin(long milliseconds) { while (clock() < milliseconds * (CLOCKS_PER_SEC / 1000)); }
int dive(long depth) { volatile char frame[1000]; frame[0] = 1; return depth ? dive(depth - 1) + frame[0] : 0; }
int main(int argc, char **argv) {
    long n = argc > 2 ? atol(argv[2]) : 0;
    ACT("spin") spin(n);
    ACT("touch") touch(n);
    ACT("sparse") for (long i = 0; i < 1 << 30; i += 2 << 20) ((volatile char *)reserved)[i] = 1;
    ACT("dive") dive(n);
    ACT("nap") usleep(n * 1000);
    ACT("bytes") for (int i = 0; i < 99999; i++) fputc(i, stderr);
    ACT("shell") { touch(50); for (int i = 0; i < 50; i++) system("pause"); }
    ACT("stubborn") { for (int i = 1; i < 32; i++) signal(i, SIG_IGN); puts("so far"); fflush(stdout); for (;;); }
    ACT("stop") raise(SIGSTOP);
    ACT("spinning-child") { if (!fork()) { setsid(); for (;;); } wait(0); }
    ACT("two-halves") { fork(); touch(40); sleep(99); }
    ACT("orphan") {
        int child = fork();
        if (!child) { if (n) setsid(); for (;;) pause(); }
        usleep(9999);
        fprintf(stderr, "%d", child);
    }
    ACT("flood") for (;;) write(n, reserved, 1 << 16);
    ACT("quiet-flood") { signal(SIGXFSZ, SIG_IGN); write(n, reserved, 20 << 20); _exit(0); }
    ACT("endless-flood") { signal(SIGXFSZ, SIG_IGN); for (;;) write(n, reserved, 1 << 16); }
    ACT("exit") { for (int i = 0; i < 9999; i++) fputs("noise\n", stderr); fputs("last words", stderr); return n; }
    ACT("signal") raise(n);
    ACT("group") kill(0, SIGKILL);
    ACT("parent") { if (kill(getppid(), n)) return 9; sleep(99); }
    ACT("echo") for (int c; (c = getchar()) != EOF;) putchar(c);
    puts("done");
    return 0;
}
"""

JAVA = """
import java.util.*;
public class Main {
    static int dive(int n) { return n == 0 ? 0 : dive(n - 1) + 1; }
    static void hoard() { List<int[]> all = new ArrayList<>(); while (true) all.add(new int[100000]); }
    public static void main(String[] a) {
        if (a[0].equals("dive")) dive(300000);
        if (a[0].equals("array")) Arrays.fill(new byte[25 << 20], (byte) 1);
        if (a[0].equals("mention")) System.err.println("java.lang.OutOfMemoryError");
        if (a[0].equals("hoard")) hoard();
        if (a[0].equals("thread")) new Thread(Main::hoard).start();
        if (a[0].equals("endless")) dive(-1);
        if (a[0].equals("flood")) while (true) System.out.println("x".repeat(9999));
    }
}"""


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verdicts")

    def build(name, source, variant="judge"):
        (folder / name).write_text(source)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("HARNESS_CACHE", str(folder / "cache"))
            return Builder().build(folder / name, variant)

    return build


@pytest.fixture(scope="module")
def runner():
    with Runner() as runner:
        yield runner


@pytest.fixture
def act(build, runner):
    return lambda action, limits=LIMITS, stdin="": runner.run(
        build("actor.c", ACTOR), stdin, limits, arguments=action.split()
    )


@pytest.mark.parametrize("action", ["spin 240", "touch 60", "sparse", "dive 50000", "bytes", "nap 100", "shell"])
def test_judged_on_its_output(act, action):
    execution = act(action, LIMITS if action.startswith("spin") else ROOMY, stdin="never read\n" * 100_000)
    assert (execution.verdict, execution.stdout, execution.exit_code) == (Verdict.AC, "done\n", 0)


def test_harness_run_gives_each_kind_of_verdict(tmp_path):
    expected = {
        "orphan 1": ("WA", ""),
        "stubborn 0": ("TLE", ""),
        "stop 0": ("TLE", ""),
        "touch 50": ("MLE", "use[sd] 5[01] MB"),
        "quiet-flood 2": ("OLE", "stderr"),
        "exit 3": ("RE", "code 3"),
        "signal 2": ("RE", "SIGINT"),
    }
    (tmp_path / "actors").mkdir()
    for action in expected:
        start = 'int main() {{ char *words[] = {{"", "{}", "{}"}}; return play(3, words); }}'.format(*action.split())
        (tmp_path / "actors" / f"{action}.c").write_text(ACTOR.replace("int main", "int play") + start)
    write_files(tmp_path, {"tests/1.in": "1\n", "tests/1.ans": "1\n"})
    words = ("--problem", "tests", "--solution", "actors", "--time-limit", 0.3, "--memory-limit", 32, "--no-timing")
    results = {result["name"]: result for result in judged(tmp_path, "run", *words)["solutions"]}
    for action, (verdict, detail) in expected.items():
        assert results[f"{action}.c"]["verdict"] == verdict
        assert re.search(detail, results[f"{action}.c"]["findings"][0]["detail"])


def test_any_bytes_pass_through(act):
    text = "\0\r\n题\udcff" * 100_000
    assert act("echo", ROOMY, text).stdout == text + "done\n"
    assert act("echo", ROOMY, "short").stdout == "shortdone\n"


@pytest.mark.parametrize("action", ["orphan 0", "orphan 1"])
def test_a_child_that_is_left_is_killed(act, action):
    execution = act(action)
    assert (execution.verdict, execution.stdout) == (Verdict.AC, "done\n")
    assert not Path(f"/proc/{int(execution.stderr)}").exists()


@pytest.mark.parametrize(
    ("action", "verdict", "ending"),
    [
        ("stubborn", "TLE", "ran past"),
        ("spinning-child", "TLE", "ran past"),
        ("nap 99000", "TLE", "slept past"),
        ("stop", "TLE", "slept past"),
        ("touch 66", "MLE", "MB of 64"),
        ("dive -1", "MLE", "recursion"),
        ("two-halves", "MLE", "MB of 64"),
        ("flood 1", "OLE", "stdout"),
        ("flood 2", "OLE", "stderr"),
        ("quiet-flood 1", "OLE", "stdout"),
        ("quiet-flood 2", "OLE", "stderr"),
        ("endless-flood 1", "OLE", "stdout"),
        ("exit 3", "RE", "exited with code 3"),
        ("exit 137", "RE", "exited with code 137"),
        ("signal 2", "RE", "SIGINT"),
        ("signal 9", "RE", "SIGKILL"),
        ("signal 11", "RE", "SIGSEGV"),
        ("signal 13", "RE", "SIGPIPE"),
        ("signal 40", "RE", "signal 40"),
        ("group", "RE", "SIGKILL"),
        ("parent 9", "RE", WATCHER),
        ("parent 19", "RE", WATCHER),
    ],
)
def test_a_failure_is_named_and_harms_no_later_run(act, action, verdict, ending):
    execution = act(action, LIMITS if verdict == "TLE" else ROOMY)
    assert execution.verdict == verdict
    assert ending in execution.ending
    assert len(execution.stdout) <= 1 << 20
    assert act("nothing").stdout == "done\n"


def test_a_run_stopped_for_time_keeps_its_output(act):
    assert act("stubborn", Limits(0.05, 64)).stdout == "so far\n"


def test_sleep_is_reported_apart_from_work(act):
    assert act("nap 200", ROOMY).idle_seconds > act("spin 50", ROOMY).idle_seconds


def test_the_end_of_stderr_is_kept(act):
    stderr = act("exit 1", ROOMY).stderr
    assert stderr.endswith("noise\nlast words")
    assert len(stderr) <= 4096


@pytest.mark.parametrize("megabytes", [0, 4, 20, 200])
def test_the_peak_is_the_programs_own(act, megabytes):
    assert megabytes - 0.5 <= act(f"touch {megabytes}", Limits(10, 512)).peak_megabytes <= megabytes + 2


def test_waiting_for_a_cpu_is_not_sleeping(build):
    program, cpus = build("actor.c", ACTOR), os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cpus)})
    rivals = [subprocess.Popen([*program.command(LIMITS), "spin", "200"], stdout=subprocess.DEVNULL) for _ in range(5)]
    try:
        with Runner() as runner:
            assert runner.run(program, "", Limits(0.15, 64), arguments=["spin", "120"]).verdict == Verdict.AC
    finally:
        os.sched_setaffinity(0, cpus)
        for rival in rivals:
            rival.wait()


@pytest.mark.needs("javac", "java")
def test_java(build, runner):
    program, limits = build("Main.java", JAVA), Limits(10, 32, output_megabytes=1)
    expected = {
        "dive": "AC",
        "array": "AC",
        "mention": "AC",
        "hoard": "MLE",
        "thread": "MLE",
        "endless": "RE",
        "flood": "OLE",
    }
    executions = {action: runner.run(program, "", limits, arguments=[action]) for action in expected}
    assert {action: execution.verdict for action, execution in executions.items()} == expected
    assert "StackOverflowError" in executions["endless"].stderr


def test_python_recurses_exactly_as_deep_as_on_a_judge(build, runner):
    source = "def f(n):\n    try: return f(n + 1)\n    except RecursionError: return n\nprint(f(0))"
    program = build("depth.py", source)
    assert runner.run(program, "", ROOMY).stdout == subprocess.check_output([sys.executable, program.source], text=True)


def test_python_that_raises_its_recursion_limit_has_the_stack_for_it(build, runner):
    source = """import sys, functools
sys.setrecursionlimit(10**6)
f = functools.cache(lambda n: n and f(n - 1) + 1)
print(f(50000))"""
    assert runner.run(build("deep.py", source), "", Limits(10, 256)).stdout == "50000\n"


def test_python_imports_its_neighbours_but_they_hide_no_standard_module(build, runner):
    build("random.py", "raise SystemExit(1)")
    build("helper.py", "import random\nrandom.seed(1)")
    program = build("importer.py", "import helper")
    assert runner.run(program, "", ROOMY).verdict == Verdict.AC
    assert not program.source.with_name("__pycache__").exists()


def test_a_python_traceback_holds_only_the_solution(build, runner):
    execution = runner.run(build("crash.py", "x = 0\nprint(1 / x)"), "", ROOMY)
    assert execution.verdict == Verdict.RE
    assert execution.stderr.count("File ") == 1
    assert 'crash.py", line 2' in execution.stderr


UNDEFINED = """#include <cassert>
#include <cstdio>
#include <vector>
int grid[8];
int *wild = (int *)4096;
int main() {
    int n, *heap = new int[2]; scanf("%d", &n); std::vector<int> v(2); __int64 old = 0;
    if (n == -1) return grid[n];
    if (n == 2) return heap[n];
    if (n == 3) return v[n];
    if (n == 4) return n * 2000000000;
    assert(n != 5);
    if (n == 6) return *wild;
    if (n == 7) return v.at(n);
}"""


@pytest.mark.needs("g++")
def test_the_sanitized_build_names_the_fault_and_its_line(build, runner):
    program = build("my code.cpp", UNDEFINED, "sanitized")
    expected = {
        -1: "index -1 out of bounds for type 'int [8]' at my code.cpp:8: if (n == -1) return grid[n];",
        2: "heap-buffer-overflow at my code.cpp:9:",
        3: "index out of bounds of a container at my code.cpp:10:",
        4: "cannot be represented in type 'int' at my code.cpp:11:",
        5: "assertion n != 5 failed at my code.cpp:12:",
        6: "SEGV at my code.cpp:13:",
        7: "uncaught std::out_of_range at my code.cpp:14:",
    }
    for number, report in expected.items():
        execution = runner.run(program, str(number), Limits(20, 256))
        assert execution.verdict != Verdict.AC
        assert report in sanitizer_report(execution.stderr, program.source), execution
    clean = runner.run(program, "0", Limits(20, 256))
    assert (clean.verdict, sanitizer_report(clean.stderr, program.source)) == (Verdict.AC, "")


def test_the_unoptimized_build_is_not_optimized(build, runner):
    source = "int main() { int one = 1; return __builtin_constant_p(one); }"
    codes = [runner.run(build("o.c", source, variant), "", ROOMY).exit_code for variant in ("judge", "unoptimized")]
    assert codes == [1, 0]
