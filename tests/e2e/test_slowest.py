"""`harness slowest` on real programs. Each slow-down is many thousand times a case's usual cost."""

import pytest
from command import REPO, judged

LEAN = REPO / "benchmarks" / "programs" / "lean_1072.cpp"


def harness(folder, *words):
    record = judged(folder, *words, "--seed", 1)
    return record["exit_code"], record["solutions"][0]


@pytest.mark.needs("g++")
def test_a_hang_on_a_pattern_of_cells_is_found_saved_and_replayed(tmp_path):
    hang = """
    for (int r = 0; r < n; r++)
        for (int c = 0; c + 3 < m; c++)
            if (grid[r][c] == 0 && grid[r][c + 1] == 4 && grid[r][c + 2] == 4 && grid[r][c + 3] == 0)
                for (volatile bool forever = true; forever;);
    """
    opening = "int search(int row, int column) {"
    (tmp_path / "mine.cpp").write_text(LEAN.read_text().replace(opening, opening + hang))
    target = ["--problem", 1072, "--solution", "mine.cpp", "--time-limit", 0.1]
    # The search ends at the first case past the limit, so a long budget costs nothing.
    code, result = harness(tmp_path, "slowest", *target, "--time", 300)
    slowest = result["slowest"]
    assert (code, result["verdict"]) == (1, "TLE")
    assert "0 4 4 0" in slowest["input"]
    assert slowest["cpu_seconds"] >= 0.1
    assert slowest["picture"]["rows"]
    saved = tmp_path / slowest["saved_as"]
    assert saved.read_text() == slowest["input"]
    code, result = harness(tmp_path, "regress", *target)
    assert code == 1
    assert f"saved/{saved.stem}" in result["regression"]["failing"]


def test_a_right_solution_passes_with_a_slowest_case(tmp_path):
    code, result = harness(tmp_path, "slowest", "--problem", 1072, "--solution", "stateful_bfs", "--time", 0.1)
    assert (code, result["verdict"]) == (0, "AC")
    assert result["cases"] > 0
    assert (tmp_path / result["slowest"]["saved_as"]).with_suffix(".ans").is_file()


def test_a_solution_that_always_crashes_has_a_finding_and_a_slowest_case(tmp_path):
    (tmp_path / "mine.py").write_text("raise SystemExit(3)\n")
    code, result = harness(tmp_path, "slowest", "--problem", 1072, "--solution", "mine.py", "--time", 0.1)
    assert (code, result["verdict"]) == (1, "RE")
    assert result["slowest"]["input"].startswith("1\n")


@pytest.mark.parametrize("reference", [["--reference", "echo.py"], []], ids=["checked", "no reference"])
def test_three_files_give_the_generated_case_that_passes_the_limit(tmp_path, reference):
    (tmp_path / "gen.py").write_text("import random\nprint(random.randint(1, 6))\n")
    (tmp_path / "echo.py").write_text("print(input())\n")
    (tmp_path / "mine.py").write_text("n = input()\nwhile n == '5':\n    pass\nprint(n)\n")
    files = ["--gen", "gen.py", *reference, "--solution", "mine.py"]
    code, result = harness(tmp_path, "slowest", *files, "--time-limit", 0.2, "--jobs", 1, "--time", 300)
    assert (code, result["verdict"], result["slowest"]["input"]) == (1, "TLE", "5\n")
