"""A seeded subset of `python -m benchmarks.mutants`, and the honesty of its bookkeeping."""

import shutil
from random import Random

import pytest
from click.testing import CliRunner

from benchmarks.mutants.__main__ import main
from benchmarks.mutants.catalogue import arguments_for, mutants_of, original_of
from benchmarks.mutants.operators import OPERATORS
from benchmarks.mutants.trials import Fate, hunt
from harness.judging.options import Options
from harness.problems import BUILTIN_IDS, builtin

DRAWN = [
    mutant
    for problem in BUILTIN_IDS
    for mutant in Random(1).sample([mutant for mutant in mutants_of(problem) if not mutant.argument], 6)
]


@pytest.mark.needs("g++")
@pytest.mark.parametrize("mutant", DRAWN, ids=lambda mutant: f"{mutant.problem} {mutant.name}")
def test_a_drawn_mutant_is_caught(mutant):
    assert hunt(mutant, Options(seed=1, cases=2000, jobs=1, timing=False)).fate is Fate.CAUGHT


@pytest.mark.parametrize("problem", BUILTIN_IDS)
def test_every_operator_applies_and_changes_one_line(problem):
    mutants, original = mutants_of(problem), original_of(problem).read_text().splitlines()
    assert len({mutant.name for mutant in mutants}) == len(mutants) >= 100
    assert len({mutant.operator for mutant in mutants}) == len(OPERATORS)
    for mutant in mutants:
        assert sum(old != new for old, new in zip(original, mutant.source.splitlines(), strict=True)) == 1


@pytest.mark.parametrize("problem", BUILTIN_IDS)
def test_every_argument_is_about_a_mutant_that_exists(problem):
    assert arguments_for(problem).keys() <= {mutant.name for mutant in mutants_of(problem)}


@pytest.fixture
def sample_folder(tmp_path):
    sample = builtin("1072").tests[0]
    shutil.copy(sample.input, tmp_path)
    shutil.copy(sample.answer, tmp_path)
    return tmp_path


def tried(folder, *names):
    words = ["--problem", "1072", "--tests", str(folder), "--jobs", "1", "--verbose"]
    return CliRunner().invoke(main, words + [word for name in names for word in ("--only", name)])


@pytest.mark.needs("g++")
def test_a_folder_of_tests_kills_some_mutants_and_misses_others(sample_folder):
    result = tried(sample_folder, "27:12 -1 -> 0", "5:57 384 -> 192", "5:57 384 -> 383")
    assert result.exit_code == 1
    assert "caught: 1072 27:12 -1 -> 0" in result.output
    assert "missed: 1072 5:57 384 -> 192" in result.output
    assert "equivalent: 1072 5:57 384 -> 383" in result.output


@pytest.mark.needs("g++")
def test_a_folder_with_a_wrong_answer_is_refused(sample_folder):
    next(sample_folder.glob("*.ans")).write_text("0\n")
    assert "the right program gets WA" in str(tried(sample_folder, "27:12").exception)
