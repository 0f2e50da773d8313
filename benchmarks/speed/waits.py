"""The waits that a user feels."""

import json
import statistics
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.page import Table
from benchmarks.speed.bugs import COMMON, RARE
from benchmarks.speed.workshop import HARNESS, RISING, Command, Workshop, lean

EDITS = 7
BUDGET_SECONDS = 3
STUDENTS, RIGHT_SHARE = 100, 0.6
THREE_FILES = ("--gen", RISING / "gen.py", "--reference", RISING / "brute.cpp")


def edits(shop: Workshop) -> Table:
    wrong, rows = (RISING / "mine.cpp").read_text().replace("lower_bound", "upper_bound"), []
    few_values = shop.write("few_values.py", (RISING / "gen.py").read_text().replace("1000", "100"))
    options = ["--gen", few_values, *THREE_FILES[2:]]
    lean_headers = "".join(f"#include <{name}>\n" for name in ("algorithm", "iostream"))
    for name, text in {
        "`bits/stdc++.h`": wrong,
        "two": wrong.replace("#include <bits/stdc++.h>\n", lean_headers),
    }.items():
        shop.warm(*options, "--solution", shop.write("edited.cpp", text))
        plain, ours = [], []
        for edit in range(EDITS):
            source = shop.write("edited.cpp", f"{text}int edit{edit};\n")
            plain.append(shop.run(["g++", "-O2", "-o", "edited", source]).seconds)
            ours.append(_until_shown(shop, [*options, "--solution", source, "--seed", edit]))
        compiling, waiting = statistics.median(plain), statistics.median(ours)
        rows.append(
            [name, f"{compiling:.2f} s", f"{waiting:.2f} s", f"{waiting / compiling:.2f}x", f"{max(ours):.2f} s"]
        )
    method = (
        f"A C++ file with a common bug is edited {EDITS} times, and each time `harness run` is timed until its shrunk "
        "counterexample is printed. The generator and the reference are already built. Medians."
    )
    return Table(
        "From a save to a counterexample", method, ["headers", "`g++ -O2`", "harness", "ratio", "longest"], rows
    )


def _until_shown(shop: Workshop, options: list[object]) -> float:
    began, shown = time.perf_counter(), list[float]()

    def look(pid: int) -> None:
        with suppress(OSError):  # It has just ended.
            if not shown and b"its output" in Path(f"/proc/{pid}/fd/1").read_bytes():
                shown.append(time.perf_counter() - began)
        time.sleep(0.01)

    outcome = shop.run([HARNESS, "run", *options], exit_codes=(1,), meanwhile=look)
    return min(shown, default=outcome.seconds)


def budget(shop: Workshop) -> Table:
    setups: dict[str, Command] = {
        "three files": [*THREE_FILES, "--solution", RISING / "mine.cpp"],
        "a spec": ["--spec", RISING / "input.spec", *THREE_FILES[2:], "--solution", RISING / "mine.cpp"],
        **{f"HDU {problem}": ["--problem", problem, "--solution", lean(problem)] for problem in ("1072", "5025")},
    }
    rows = []
    for name, options in setups.items():
        shop.warm(*options)
        times = [shop.run([HARNESS, "run", *options, *more]).seconds for more in (["--time", str(BUDGET_SECONDS)], [])]
        rows.append([name, *(f"{seconds:.1f} s" for seconds in times)])
    method = "Whole-process wall time of a pass for a right C++ solution, already built."
    return Table("A budget", method, ["problem", f"`--time {BUDGET_SECONDS}`", "the default of 10 s"], rows)


def folder(shop: Workshop) -> Table:
    (shop.folder / "class").mkdir()
    right = round(STUDENTS * RIGHT_SHARE)
    for student in range(STUDENTS):
        text = lean("1072").read_text() if student < right else (COMMON, RARE)[student % 2].source
        shop.write(f"class/{student:03}.cpp", f"{text}int student{student};\n")
    outcome = shop.run(
        [HARNESS, "run", "--problem", "1072", "--solution", shop.folder / "class", "--json"], exit_codes=(1,)
    )
    verdicts = [result["verdict"] for result in json.loads(outcome.text())["solutions"]]
    if verdicts != ["AC"] * right + ["WA"] * (STUDENTS - right):
        raise RuntimeError(f"wrong verdicts: {verdicts}")
    method = (
        f"{STUDENTS} C++ solutions of HDU 1072, of which {right} are right, with the default budget and every build."
    )
    return Table("A folder", method, ["files", "wall time"], [[STUDENTS, f"{outcome.seconds:.0f} s"]])
