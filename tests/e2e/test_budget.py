"""Programs that are slow on every input are held to the budget, and the report says what that left out."""

from command import judged, write_files

SUM = "input()\nprint(sum(map(int, input().split())))\n"


def test_a_reference_that_is_slow_to_start_gets_few_cases_and_no_timing_pass(tmp_path):
    gen = "import random\nprint(2)\nprint(random.randint(1, 10**6), random.randint(1, 10**6))\n"
    write_files(tmp_path, {"gen.py": gen, "mine.py": SUM, "slow.py": "import time\ntime.sleep(0.4)\n" + SUM})
    record = judged(tmp_path, "run", "mine.py", "--gen", "gen.py", "--reference", "slow.py", "--time", 0.5, "--jobs", 1)
    (solution,) = record["solutions"]
    # A slower machine only checks fewer.
    assert solution["verdict"] == "AC"
    assert 1 <= solution["cases"] <= 8
    assert record["ladder"] is None
    assert any("no timing pass" in note for note in record["notes"])
