"""The faulty line and the fix, and above all the fixes that must not be offered."""

import json
import subprocess

import msgspec
import pytest
from command import findings_of, harness, judged, write_files

from harness import api

DIGITS = "import sys\nd = [int(c) for c in str(pow(int(sys.argv[1]) + 99, 9))[2:9]]\n"
"""Importing `random` would double the cost of each run."""
GEN = DIGITS + "n = 1 + d.pop() % 6\nprint(n)\nprint(*(5 + x for x in d[:n]))\n"
ONE_INPUT = "print(1)\nprint(10)\n"
RIGHT = "n = int(input())\na = list(map(int, input().split()))\nprint(sum(x for x in a if x >= 10))\n"
PYTHON = """n = int(input())
a = list(map(int, input().split()))
total = 0
for x in a:
    if x > 10:  # <b>
        total += x
print(total)
"""
C = """#include <stdio.h>
#include "limit.h"
int a[8];
int main() {
    int n, total = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++)
        if (a[i] >= LIMIT) total += a[i];
    printf("%d\\n", total);
}
"""
JAVA = """import java.io.*;
public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in)); in.readLine();
        String[] words = in.readLine().split(" "); int total = 0;
        for (int i = 1; i < words.length; i++) {
            int x = Integer.parseInt(words[i]);
            if (x >= 10) total += x;
        }
        System.out.println(total);
    }
}
"""
AMPLE = 200
"""Seconds, so that a busy machine fails no test."""
PARTS = ("--gen", "gen.py", "--reference", "right.py", "--seed", 1, "--cases", 16, "--no-timing", "--jobs", 1)


def finding_for(folder, name, source, gen=GEN, right=RIGHT, **settings):
    """In this process, which spares each test the command's start."""
    write_files(folder, {"gen.py": gen, "right.py": right, "limit.h": "#define LIMIT 10\n", name: source})
    usual = {"reference": folder / "right.py", "out": folder / "reports", "fix_time": AMPLE, "timing": False}
    usual |= {"seed": 1, "cases": 16, "jobs": 1} | ({} if "spec" in settings else {"gen": folder / "gen.py"})
    return findings_of(msgspec.to_builtins(api.run(None, folder / name, **usual | settings)))[0]


@pytest.mark.needs("patch")
def test_a_fix_is_shown_and_kept_and_nothing_else_changes(tmp_path):
    source = PYTHON.replace("\n", "\r\n").encode()
    write_files(tmp_path, {"gen.py": GEN, "right.py": RIGHT, "mine.py": source})
    (finding,) = findings_of(judged(tmp_path, "run", "mine.py", *PARTS, "--fix-time", AMPLE))
    mended = source.replace(b"x > 10", b"x >= 10")
    assert finding["cause"]["lines"][0] == 5 and finding["fix"]["cases"] >= 100
    assert (tmp_path / "mine.py").read_bytes() == source
    assert [path.read_bytes() for path in tmp_path.glob("reports/*/*-mended.py")] == [mended]
    for kept in ("cases/**/*.in", "history/**/*.json"):
        assert len(list((tmp_path / "reports").glob(kept))) == 1
    shown = harness(tmp_path, "report").stdout.decode()
    assert "mine.py:5" in shown and "- if x > 10:" in shown and "+ if x >= 10:" in shown
    page = next(tmp_path.glob("reports/*/report.html")).read_text()
    assert '<mark data-line="5">    if x &gt; 10:  # &lt;b&gt;</mark>' in page and "# <b>" not in page
    subprocess.run(["patch", "--batch"], input=finding["fix"]["diff"].encode(), cwd=tmp_path, check=True)
    assert (tmp_path / "mine.py").read_bytes() == mended


@pytest.mark.needs("gcc")
def test_an_array_that_is_too_small_is_enlarged(tmp_path):
    finding = finding_for(tmp_path, "mine.c", C.replace("a[8]", "a[1]"))
    assert finding["cause"]["kind"] == "sanitizer"
    assert "-int a[1];\n+int a[20];\n" in finding["fix"]["diff"]


@pytest.mark.needs("gcc")
def test_an_edit_that_leaves_undefined_behaviour_is_no_fix(tmp_path):
    harmless = "    volatile int big = 2147483647 - 90 + total * (total > 25) * 4;\n    printf"
    finding = finding_for(tmp_path, "mine.c", C.replace(">= LIMIT", "> LIMIT").replace("    printf", harmless))
    assert finding["fix"] is None
    assert finding["partial_fix"]["verdict"] == "RE" and finding["cause"]["lines"][0] == 9


@pytest.mark.needs("gcc")
def test_a_wider_term_that_only_silences_the_sanitizer_is_no_fix(tmp_path):
    """The reference has no answer where the sum overflows. With `long long a[]` it is still cut short in `total`."""
    source = (
        C.replace("a[8];", "a[300];\nint total;").replace(", total = 0", "").replace("if (a[i] >= LIMIT)", "a[i] += 0,")
    )
    right = "assert int(input()) < 200\nprint(sum(map(int, input().split())))\n"
    spec = "n; a[n]; 1 <= n <= 215; 10^7 <= a <= 10^7"
    finding = finding_for(tmp_path, "mine.c", source, right=right, spec=spec)
    assert "overflow" in finding["cause"]["summary"]
    assert not finding["fix"] or "+long long total;" in finding["fix"]["diff"]


@pytest.mark.needs("javac")
def test_java_is_searched_too(tmp_path):
    finding = finding_for(tmp_path, "Main.java", JAVA)
    assert finding["cause"]["lines"][0] == 6 and finding["fix"]["hunks"][0]["line"] == 6


def test_an_edit_that_uncovers_another_failure_says_so(tmp_path):
    source = PYTHON.replace("x > 10", "x >= 10").replace("total = 0", "total = 0\nprint('n is', n)")
    write_files(tmp_path, {"gen.py": GEN, "right.py": RIGHT, "mine.py": source.replace("in a:", "in set(a):")})
    (finding,) = findings_of(judged(tmp_path, "run", "mine.py", *PARTS, "--fix-time", AMPLE))
    partial = finding["partial_fix"]
    assert finding["fix"] is None and [hunk["line"] for hunk in partial["hunks"]] == [4]
    values = partial["input"].split()[1:]
    assert len(set(values)) < len(values)
    assert "uncovers another" in next(tmp_path.glob("reports/*/report.md")).read_text()


def test_a_missing_condition_is_guessed_and_checked_on_more_cases(tmp_path):
    gen = DIGITS + "print(10 * d[0] + d[1], 10 * d[2] + d[3])\n"
    wrong = "a, b = map(int, input().split())\nif a % 2:\n    a = 0\nprint(a)\n"
    finding = finding_for(tmp_path, "mine.py", wrong, gen=gen, right=wrong.replace("% 2:", "% 2 and a < b:"))
    assert finding["fix"]["hunks"][0]["after"] in (["if a % 2 and a < b:"], ["if a % 2 and b > a:"])
    assert finding["fix"]["cases"] >= 500


def test_too_few_inputs_give_no_fix(tmp_path):
    few = "import sys\nprint(1)\nprint(9 + int(sys.argv[1]) % 3)\n"
    finding = finding_for(tmp_path, "mine.py", PYTHON, gen=few)
    assert finding["fix"] is None and finding["partial_fix"] is None
    assert "too few" in finding["hints"][0] and 5 in finding["cause"]["lines"]


def test_the_variable_that_is_not_reset_is_named(tmp_path):
    body = "    input()\n    for x in input().split():\n        seen.add(x)\n    print(len(seen))\n"
    right = "for _ in range(int(input())):\n    seen = set()\n" + body
    wrong = "seen = set()\nfor _ in range(int(input())):\n" + body
    finding = finding_for(tmp_path, "mine.py", wrong, gen="print(1)\n" + GEN, right=right, multi_case=True)
    assert finding["cause"]["summary"].startswith("seen is not reset")
    assert "+    seen = set()" in finding["fix"]["diff"]


def test_a_time_out_names_the_hot_line(tmp_path):
    source = "input()\nwhile id(id):\n    pass\n"
    finding = finding_for(tmp_path, "mine.py", source, time_limit=0.2, gen=ONE_INPUT)
    assert finding["verdict"] == "TLE" and "lines 2 and 3" in finding["cause"]["summary"]


def test_only_a_run_of_one_file_looks_by_default_but_a_traceback_always_gives_its_line(tmp_path):
    write_files(tmp_path, {"gen.py": ONE_INPUT, "right.py": RIGHT, "all/mine.py": "def f():\n    return [][0]\nf()\n"})
    looked = []
    for command, solution in [("run", "all/mine.py"), ("run", "all"), ("regress", "all/mine.py")]:
        done = harness(tmp_path, command, *PARTS[:4], "--jobs", 1, "--solution", solution, "--json", fixing=True)
        finding = findings_of(json.loads(done.stdout))[0]
        assert "IndexError" in finding["cause"]["summary"] and finding["cause"]["lines"][:2] == [2, 3]
        looked.append(bool(finding["code"]))
    assert looked == [True, False, False]


HUGE = C.replace("a[8];", "a[30000000];").replace("int n,", "for (int i = 0; i < 30000000; i++) a[i] = i; int n,")
CHEAP = {
    "exit code": ("mine.c", C.replace("total);\n", "total);\n    return -1;\n"), "ends with code 255", [11]),
    "overflow": ("mine.c", C.replace("+= a[i]", "+= a[i] * 1000000000 / 1000 / n"), "signed integer overflow", [9]),
    "large array": ("mine.c", HUGE, "a has 114 MB", [3]),
}


@pytest.mark.needs("gcc")
@pytest.mark.parametrize("fault", CHEAP)
def test_cheap_evidence_needs_no_time_for_fixes(tmp_path, fault):
    name, source, words, lines = CHEAP[fault]
    cause = finding_for(tmp_path, name, source, memory_limit=64, fix_time=0)["cause"]
    assert words in cause["summary"] and cause["lines"] == lines


@pytest.mark.parametrize(
    ("start", "words"), [("", "does not read the count"), ("input()\n", "stops reading after line 3 of 5")]
)
def test_a_count_of_cases_that_is_ignored_is_named(tmp_path, start, words):
    right = "for _ in range(int(input())):\n" + "".join(f"    {line}\n" for line in RIGHT.splitlines())
    gen = "print(1)\n" + GEN
    finding = finding_for(
        tmp_path, "mine.py", start + RIGHT, multi_case=True, cases=4, fix_time=0, gen=gen, right=right
    )
    assert words in finding["cause"]["summary"]
