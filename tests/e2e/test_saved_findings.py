"""A saved finding follows its problem, stays true, and says where it came from."""

import shlex
import shutil

import pytest
from command import REPO, findings_of, harness, judged, saved_inputs, write_files

FILES = {
    "gen.py": "import random; print(random.randint(1, 9))\n",
    "brute.py": "print(2 * int(input()))\n",
    "mine.py": "print(min(2 * int(input()), 8))\n",
}
THREE = ("--gen", "gen.py", "--reference", "brute.py", "--solution", "mine.py")
SEARCH = ("--seed", 1, "--cases", 20, "--no-timing", "--jobs", 1)
V1 = REPO / "tests" / "stored" / "v1"


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    write_files(folder, FILES)
    (finding,) = findings_of(judged(folder, "run", *THREE, *SEARCH))
    assert saved_inputs(folder) == [finding["input"]] == ["5\n"]
    return folder, finding


@pytest.fixture
def found(first_run, tmp_path):
    """A copy of a folder in which one finding has been saved."""
    return shutil.copytree(first_run[0], tmp_path / "copy")


def edit(path):
    path.write_text(f"{path.read_text()}\n# edited\n")


def failing(folder, *words):
    return judged(folder, "regress", *words)["solutions"][0]["regression"]["failing"]


@pytest.mark.parametrize("names", [("gen.py", "brute.py"), ("brute.py", "gen.py")])
def test_findings_follow_one_edit_after_another(found, names):
    for name in names:
        edit(found / name)
        assert len(failing(found, *THREE)) == 1


def test_findings_are_named_and_not_replayed_when_both_files_changed(found):
    (home,) = (found / "reports" / "cases").iterdir()
    write_files(found, {"gen.py": "print(1)", "brute.py": "print(int(input()) + 1)"})
    record = judged(found, "run", *THREE, *SEARCH)
    assert (record["exit_code"], record["solutions"][0]["cases"]) == (0, 1)
    assert any("Not replayed" in note and home.name in note for note in record["notes"])
    done = harness(found, "regress", *THREE)
    assert (done.returncode, home.name in done.stderr.decode()) == (2, True)


@pytest.mark.parametrize("problem", ["a", "."])
def test_findings_follow_a_problem_folder_into_a_clone_of_another_name(tmp_path, problem):
    config = {"problem.toml": 'generator = "gen.py"\nreference = "brute.py"\n'}
    write_files(tmp_path / "repo" / problem, FILES | config)
    words = ("--problem", problem, "--solution", f"{problem}/mine.py")
    assert judged(tmp_path / "repo", "run", *words, *SEARCH)["exit_code"] == 1
    clone = (tmp_path / "repo").rename(tmp_path / "clone")
    edit(clone / problem / "gen.py")
    assert len(failing(clone, *words)) == 1


@pytest.mark.parametrize(
    ("problem", "edited"),
    [
        ("--problem untitled", None),
        ("--problem untitled", "untitled/gen.py"),
        ("--gen gen.py --reference brute.py", "gen.py"),
        ("--gen gen.py --reference brute.py", "brute.py"),
    ],
)
def test_findings_of_version_1_follow_a_clone_and_an_edit(tmp_path, problem, edited):
    clone = shutil.copytree(V1, tmp_path / "another name")
    if edited:
        edit(clone / edited)
    assert failing(clone, *problem.split(), "--solution", "wrong.py") == ["saved/f7f27c1d83c5"]


def test_findings_of_version_1_are_not_replayed_on_another_problem(tmp_path):
    clone = shutil.copytree(V1, tmp_path / "contest")
    write_files(clone, {"gen.py": "print(1)", "brute.py": "print('other')"})
    done = harness(clone, "regress", *THREE[:4], "--solution", "wrong.py")
    assert (done.returncode, "gen-bd234a5c" in done.stderr.decode()) == (2, True)


def test_a_crash_saved_with_no_reference_does_not_fail_the_mended_solution(tmp_path):
    write_files(tmp_path, FILES | {"mine.py": "n = int(input()); assert n < 5; print(2 * n)"})
    words = ("--gen", "gen.py", "--solution", "mine.py", "--solution", "brute.py")
    assert judged(tmp_path, "run", *words, *SEARCH)["solutions"][0]["verdict"] == "RE"
    assert len(failing(tmp_path, *words)) == 1
    write_files(tmp_path, {"mine.py": FILES["brute.py"]})
    for record in (judged(tmp_path, "regress", *words), judged(tmp_path, "run", *words, *SEARCH)):
        assert (record["exit_code"], findings_of(record)) == (0, [])


def test_the_empty_answer_that_version_1_saved_with_a_crash_fails_nobody(tmp_path):
    contest = shutil.copytree(V1, tmp_path / "contest")
    write_files(contest, {"mended.py": "print(1)"})
    record = judged(contest, "regress", "--gen", "lonely.py", "--solution", "mended.py")
    (coverage,) = record["solutions"][0]["coverage"]
    assert (record["exit_code"], coverage["checked"], coverage["limits_only"], findings_of(record)) == (0, 0, 1, [])


def test_a_corrected_reference_replaces_the_saved_answer(found):
    write_files(found, {"brute.py": "n = int(input()); print(2 * n + (n > 4))"})
    (finding,) = findings_of(judged(found, "run", *THREE, *SEARCH))
    assert saved_inputs(found) == ["5\n"]
    assert (found / finding["saved_as"]).with_suffix(".ans").read_text() == finding["expected"] == "11\n"


def test_a_failure_on_a_saved_input_says_where_it_came_from_and_how_to_drop_it(found, first_run):
    assert first_run[1]["origin"] == ""
    origin = findings_of(judged(found, "regress", *THREE))[0]["origin"]
    assert "by gen" in origin and "edited" not in origin
    write_files(found, {"other.py": "print(1)"})
    other = ["other.py" if word == "gen.py" else word for word in THREE]
    assert "edited" not in findings_of(judged(found, "regress", *other))[0]["origin"]
    write_files(found, {"gen.py": FILES["gen.py"].replace("9", "4")})
    origin = findings_of(judged(found, "run", *THREE, *SEARCH))[0]["origin"]
    assert "edited since" in origin
    (found / origin.rpartition("delete ")[2]).unlink()
    assert judged(found, "run", *THREE, *SEARCH)["exit_code"] == 0


def test_a_rerun_command_fails_again_or_says_what_is_missing(found, first_run, tmp_path):
    _, *words = shlex.split(first_run[1]["reproduce"])
    assert findings_of(judged(found, *words))[0]["input"] == "5\n"
    write_files(tmp_path / "elsewhere", FILES)
    done = harness(tmp_path / "elsewhere", *words)
    assert (done.returncode, first_run[1]["saved_as"] in done.stderr.decode()) == (2, True)


def test_an_input_that_is_not_utf8_is_kept_byte_for_byte(tmp_path):
    data = b"caf\xe9 \xff\n"
    files = {
        "gen.py": f"import sys; sys.stdout.buffer.write({data!r})",
        "brute.py": "print(len(open(0, 'rb').read()))",
        "mine.py": "print(len(open(0, 'rb').read().decode(errors='ignore')))",
    }
    write_files(tmp_path, files)
    (finding,) = findings_of(judged(tmp_path, "run", *THREE, *SEARCH))
    (attached,) = {path.resolve() for path in tmp_path.glob("reports/*/finding-1*.in")}
    assert attached.read_bytes() == (tmp_path / finding["saved_as"]).read_bytes() == data
    assert findings_of(judged(tmp_path, "regress", *THREE))[0]["expected"] == "7\n"


@pytest.mark.parametrize("reference", ["n = int(input()); print(2 * n + (n > 4))", "exit(1)"], ids=["other", "crash"])
def test_regress_leaves_out_no_valid_test(found, reference):
    write_files(found, {"brute.py": reference, "right.py": "print(10)", "mine.py": "print(0)"})
    record = judged(found, "regress", *THREE)
    assert record["exit_code"] == (2 if reference == "exit(1)" else 1)


def test_an_answer_added_by_hand_against_the_reference_gives_no_verdict(found):
    (home,) = (found / "reports" / "cases").iterdir()
    write_files(home, {"mine.in": "3\n", "mine.ans": "7\n"})
    write_files(found, {"mine.py": "n = int(input()); print(2 * n + (n == 3))"})
    record = judged(found, "regress", *THREE)
    assert (record["solutions"][0]["verdict"], findings_of(record)[0]["scope"]) == (None, "assumed")


def test_findings_of_a_later_generator_do_not_reach_another_problem_that_shared_the_first(found):
    write_files(found, {"other.py": "print(3 * int(input()))", "wide.py": "print(500)"})
    other = ("--reference", "other.py", "--solution", "mine.py", *SEARCH)
    judged(found, "run", "--gen", "gen.py", *other)
    write_files(found, {"mine.py": "n = int(input()); print(3 * n * (n < 500))"})
    assert findings_of(judged(found, "run", "--gen", "wide.py", *other))[0]["input"] == "500\n"
    write_files(found, {"mine.py": "print([2 * n for n in range(10)][int(input())])"})
    assert judged(found, "regress", *THREE)["exit_code"] == 0


def test_folders_of_tests_that_share_a_generator_keep_their_findings_apart(tmp_path):
    tests = {"a/1.in": "1\n", "a/1.ans": "2\n", "b/1.in": "1\n", "b/1.ans": "3\n"}
    write_files(tmp_path, FILES | tests | {"triple.py": "print(3 * int(input()))"})
    assert judged(tmp_path, "run", "--problem", "a", *THREE, *SEARCH)["exit_code"] == 1
    right = ("--problem", "b", "--solution", "triple.py")
    assert judged(tmp_path, "run", *right, "--gen", "gen.py", "--reference", "triple.py", *SEARCH)["exit_code"] == 0
    assert judged(tmp_path, "regress", *right)["exit_code"] == 0


@pytest.fixture
def found_in_folder(tmp_path):
    write_files(tmp_path / "p", FILES | {"problem.toml": 'generator = "gen.py"\nreference = "brute.py"\n'})
    assert judged(tmp_path, "run", "--problem", "p", "--solution", "p/mine.py", *SEARCH)["exit_code"] == 1
    return tmp_path


def test_findings_follow_a_renamed_folder(found_in_folder):
    (found_in_folder / "p").rename(found_in_folder / "q")
    assert len(failing(found_in_folder, "--problem", "q", "--solution", "q/mine.py")) == 1


def test_findings_follow_a_folder_in_which_everything_was_edited_but_the_answers(found_in_folder):
    for name in ("gen.py", "brute.py"):
        edit(found_in_folder / "p" / name)
    assert len(failing(found_in_folder, "--problem", "p", "--solution", "p/mine.py")) == 1


def test_a_folder_that_is_reused_for_another_problem_starts_afresh(found_in_folder):
    files = {
        "gen.py": "print('a b')",
        "brute.py": "print(input()[::-1])",
        "mine.py": "a, b = input().split(); print(b, a)",
    }
    write_files(found_in_folder / "p", files | {"wrong.py": "print()"})
    record = judged(found_in_folder, "run", "--problem", "p", "--solution", "p/mine.py", *SEARCH)
    assert (record["exit_code"], any("Not replayed" in note for note in record["notes"])) == (0, True)
    judged(found_in_folder, "run", "--problem", "p", "--solution", "p/wrong.py", *SEARCH)
    assert len(failing(found_in_folder, "--problem", "p", "--solution", "p/wrong.py")) == 1
