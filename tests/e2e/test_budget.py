"""Programs that are slow on every input are held to the budget, and the report says what that left out."""

from types import SimpleNamespace

import pytest
from command import judged, write_files

from harness.inputs.case import Batch, Case, Origin
from harness.search.builds import _affordable
from harness.search.recipes import Given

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
    assert any("no timing pass, since each run of the reference" in note for note in record["notes"])


@pytest.mark.parametrize("seconds", [None, 60])
def test_the_sanitizers_always_get_the_input_of_least_values(seconds):
    """It is short and comes late, and may alone overflow a count. A long --time checks no less than the default."""
    lengths = [4_000_000] * 5 + [400_000]
    large = [Given(Batch([Case("1" * length, Origin("large"))])) for length in lengths]
    recipes = _affordable(SimpleNamespace(options=SimpleNamespace(seconds=seconds)), large)
    assert [recipe.optional for recipe in recipes] == [False] * 4 + [True, False]
