"""The guesses behind taking a user's set-up as it is."""

from pathlib import Path

import pytest

from harness.execution import Builder, CompileError
from harness.inputs.case import Case, Origin
from harness.inputs.edits.cutting import Cutter
from harness.inputs.edits.miniature import miniatures
from harness.jury.invocation import Invocation
from harness.model import HarnessError
from harness.problem import tests_under as stored_under
from harness.problems.beside import look_beside
from tests.command import write_files

TESTS = {"tests/1.in": "1", "tests/1.out": "1"}


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def beside(name, files, **settings):
    write_files(Path(), {name: ""} | files)
    return look_beside([Path(name)], settings, lambda path: path.suffix == ".cpp").settings


@pytest.mark.parametrize(
    ("name", "files", "reference", "taken"),
    [
        ("a.cpp", TESTS | {"brute.cpp": ""}, None, {"problem": "tests"}),
        ("a.cpp", {"in1.txt": "1", "ans1.txt": "1"}, None, {"problem": "."}),
        ("a.cpp", {"a.spec": "", "b.spec": "", "b.cpp": ""}, None, {"spec": "a.spec"}),
        ("a.cpp", TESTS | {"input.spec": "", "x.cpp": ""}, "x.cpp", {"problem": "tests", "spec": "input.spec"}),
        ("a.cpp", {"problem.html": "", "README.md": ""}, "x.cpp", {"statement": "problem.html"}),
        ("a.cpp", TESTS | {"a.md": ""}, "x.cpp", {"statement": "a.md", "samples": "tests"}),
    ],
)
def test_what_lies_plainly_beside_a_file_is_taken(name, files, reference, taken):
    assert beside(name, files, reference=reference) == taken


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        (TESTS | {"b.cpp": ""}, "add --problem tests"),
        (TESTS | {"checker.cpp": ""}, "add --checker checker.cpp"),
        ({"x.spec": "", "y.spec": ""}, "--spec x.spec or --spec y.spec"),
        ({"b.cpp": "", "b.spec": ""}, "found no spec"),
        ({"a.in": "1", "a.out": "its own output"}, "found no spec"),
        ({"gen.cpp": "", "brute.cpp": ""}, "--gen gen.cpp --reference brute.cpp"),
        ({"testcase.cpp": ""}, "--gen testcase.cpp"),
    ],
)
def test_what_could_accuse_a_right_solution_is_only_suggested(files, advice):
    with pytest.raises(HarnessError, match=advice):
        beside("a.cpp", files)


def test_other_names_of_tests():
    names = ["cf/in1.txt", "cf/out1.txt", "cf/ans1.txt", "cf/main1.txt", "poly/01", "poly/01.a", "poly/02"]
    write_files(Path(), dict.fromkeys(names, "1"))
    found = [(test.name, str(test.answer)) for test in stored_under(Path())]
    assert found == [("cf/in1", "cf/ans1.txt"), ("poly/01", "poly/01.a")]


def test_a_generators_words_stay_text():
    write_files(Path(), {"my gen.py": "text", "gen.py": "text"})
    assert Invocation.parse("my gen.py").identity() == "text"
    invocation = Invocation.parse("'my gen.py' '$(x) y' * --seed={seed}")
    assert invocation.words(5) == ["$(x) y", "*", "--seed=5"]
    assert Invocation.parse(str(invocation)) == invocation
    assert invocation.identity() != "text"
    for words in ("gen.py 'open", "python3 gen.py", "", "x" * 5000):
        with pytest.raises(HarnessError):
            Invocation.parse(words)


@pytest.mark.parametrize(
    ("text", "is_first"),
    [
        ("srand(atoi(argv[1])); n = atoi(argv[2]);", True),
        ("int seed = stoi(argv[1]), n = stoi(argv[2]);", True),
        ("seed, top = map(int, sys.argv[1:])", True),
        ("random.seed(int(sys.argv[1]))\n", True),
        ("top, seed = map(int, sys.argv[1:])", False),
        ("top, seed = int(sys.argv[1]), int(sys.argv[2])", False),
        ("int seed = atoi(argv[2]), n = atoi(argv[1]);", False),
        ("random.seed(sys.argv[1] + sys.argv[2])", False),
        ("n = random(atoi(argv[1]));", False),
        ("registerGen(argc, argv, 1); n = atoi(argv[1]);", False),
    ],
)
def test_the_seed_comes_last_unless_the_source_takes_it_first(text, is_first):
    words = Invocation(Path("gen.cpp"), ("9",)).with_seed_placed(text).words(5)
    assert words == (["5", "9"] if is_first else ["9", "5"])


def test_an_input_is_cut_only_where_its_layout_is_borne_out():
    cases = ["2\n5 6\n1\n1 2\n", "1\n7\n2\n1 1\n1 1\n", "3\n1 2 3\n3\n1 2\n2 3\n1 3\n"]
    text = "3\n" + "".join(cases)
    assert Cutter(lambda: [text] * 16, None).cases(text) == cases
    assert Cutter(tuple, None).cases(text) == []
    assert Cutter(tuple, lambda whole: whole.splitlines()[1]).cases(text) == []
    parts = Cutter(tuple, lambda whole: "same").parts(Case(text, Origin("gen")))
    assert "2\n" + "".join(cases[1:]) in [part.text for part in parts]


def test_a_huge_input_has_a_miniature_with_its_queries_in_range():
    lines = [["2000", "1500"], ["7"] * 2000, *[["500", "2000"]] * 1500]
    assert next(miniatures(lines, ()))[1] == [["4", "1"], ["7"] * 4, ["1", "4"]]


def test_a_relative_include_folder_counts_from_its_config():
    source = "#include <add.h>\nint main() { return ZERO; }"
    config = '[languages.c]\nextra_flags = ["-I", "../lib"]'
    write_files(Path(), {"work/a.c": source, "lib/add.h": "#define ZERO 0", "config/harness.toml": config})
    assert Builder(Path("config/harness.toml")).build(Path("work/a.c")).language == "c"
    with pytest.raises(CompileError, match=r"hint: put add\.h beside the source"):
        Builder().build(Path("work/a.c"))
