"""What a released version stored still opens, whole. `tests/stored/v1/` was written by commit 834a24f.

The one edit to it: absolute paths in the records were made relative.
"""

import hashlib
import json
import os
import shutil

import pytest
from command import REPO, harness, judged

from harness.report import store

V1 = REPO / "tests" / "stored" / "v1"
SAVED = "saved/f7f27c1d83c5"


@pytest.fixture
def contest(tmp_path):
    """In version 1, the name of a problem folder's parent is part of its id."""
    return shutil.copytree(V1, tmp_path / "contest")


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("path", sorted((V1 / "records").iterdir()), ids=lambda path: path.stem)
def test_a_record_opens_whole_and_renders_in_every_format(tmp_path, path):
    assert holds(json.loads(harness(tmp_path, "report", path, "--json").stdout), json.loads(path.read_text()))
    assert harness(tmp_path, "report", path).returncode == 0
    folder = store.save(store.load(path), tmp_path)
    assert {"report.html", "report.md", "junit.xml"} <= {file.name for file in folder.iterdir()}


@pytest.mark.parametrize(
    "problem",
    [
        "--gen gen.py --reference brute.py",
        "--gen gen.py --reference brute.py --multi-case",
        "--problem untitled",
        "--problem hooked",
        "--problem package --gen gen.py",
        "--problem package",
        "--problem plain --gen gen.py --reference brute.py",
    ],
)
def test_a_saved_finding_still_fails_the_wrong_solution_alone(contest, problem):
    wrong, right = judged(contest, "regress", *problem.split(), "--solution", "wrong.py", "--solution", "brute.py")[
        "solutions"
    ]
    assert wrong["regression"]["failing"] == [SAVED]
    assert right["verdict"] == "AC"


def test_saved_findings_of_a_built_in_problem_keep_their_scopes(contest):
    (result,) = judged(contest, "regress", "--problem", 5025, "--solution", "maze.py")["solutions"]
    assert {"saved/b533c20f6eaf", "saved/unspecified/2fab65563056"} <= set(result["regression"]["failing"])


def test_a_crash_saved_with_no_reference_still_fails(contest):
    (result,) = judged(contest, "regress", "--gen", "lonely.py", "--solution", "crashes.py")["solutions"]
    assert result["verdict"] == "RE"


def test_history_still_tells_what_is_newly_fixed(contest):
    (history,) = (contest / "reports" / "history").glob("hooked-*/*.json")
    key = hashlib.sha256(os.fsencode((contest / "wrong.py").resolve())).hexdigest()[:16]
    history.rename(history.with_stem(key))
    shutil.copy(contest / "brute.py", contest / "wrong.py")
    (result,) = judged(contest, "regress", "--problem", "hooked", "--solution", "wrong.py")["solutions"]
    assert result["regression"]["newly_fixed"] == [SAVED]


def test_a_problem_folder_with_hooks_still_batches_shrinks_and_draws(contest):
    (contest / "mine.py").write_text((contest / "wrong.py").read_text().replace("150", "22"))
    words = ["--problem", "hooked", "--solution", "mine.py", "--seed", 1, "--cases", 100, "--out", "fresh"]
    record = judged(contest, "run", *words)
    (finding,) = record["solutions"][0]["findings"]
    assert (record["size_unit"], finding["input"]) == ("units", "1\n12\n")
    assert finding["pictures"][0]["rows"] == ["#"]
