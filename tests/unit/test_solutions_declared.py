import pytest

from harness.model import HarnessError, Verdict
from harness.problem import SolutionFile
from harness.problems.declared import read_declared


def save(folder, name, text=""):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize("start, line_end", [("", "\n"), ("\ufeff", "\r\n")])
def test_a_header_is_read_without_running_the_file(tmp_path, start, line_end):
    lines = [
        '"""Forgets the last item.',
        '"""',
        '# harness: verdicts = ["WA", "RE"]  # it may crash first',
        "# harness: max_size = 144",
        "# harness: seconds = 2.5",
        "# harness: megabytes = 256",
        "raise SystemExit(1)",
    ]
    path = save(tmp_path, "wrong/short.py", start + line_end.join(lines))
    verdicts = (Verdict.WA, Verdict.RE)
    assert read_declared(tmp_path) == [
        SolutionFile("short", path, "Forgets the last item.", verdicts, (), 144, 2.5, 256, library=True)
    ]


def test_a_file_with_no_declaration_expects_to_be_accepted(tmp_path):
    path = save(tmp_path, "plain.py", "print(1)\n")
    assert read_declared(tmp_path) == [SolutionFile("plain", path, verdicts=(Verdict.AC,))]


@pytest.mark.parametrize(
    "name, text",
    [
        ("a.cpp", '// Tries all.\n// harness: verdicts = ["TLE"]\n'),
        ("a.CPP", '// harness: verdicts = ["TLE"]\n/* Tries all. */\n'),
        ("a.go", '// Tries all.\r\n//harness: verdicts = ["TLE"]\r\n'),
        ("a.py", "#!/usr/bin/env python3\n# harness: verdicts = ['TLE']\n'''\nTries all.\n'''\n"),
    ],
)
def test_other_languages_and_styles(tmp_path, name, text):
    save(tmp_path, name, text)
    (declared,) = read_declared(tmp_path)
    assert (declared.summary, declared.verdicts) == ("Tries all.", (Verdict.TLE,))


def test_the_original_is_first_the_library_last_and_other_files_are_passed_over(tmp_path):
    for name in ["z.py", "wrong/a.py", "original.py", "b.rs", "probes.json", "__init__.py", ".hidden.py", "a.out"]:
        save(tmp_path, name)
    save(tmp_path, "z.py~", "# harness: seconds = 1\n")
    assert [declared.name for declared in read_declared(tmp_path)] == ["original", "b", "z", "a"]
    assert read_declared(tmp_path / "absent") == []


@pytest.mark.parametrize(
    "line, named",
    [
        ("verdicts = [WA]", "line 1"),
        ('verdicts = ["Wrong"]', "Wrong"),
        ("verdicts = []", r"\$.verdicts"),
        ("size = 3", "`size`"),
        ("seconds = -1", r"\$.seconds"),
        ("seconds = inf", r"\$.seconds"),
        ('max_size = "big"', r"\$.max_size"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, line, named):
    save(tmp_path, "bad.py", f"# harness: {line}\n")
    with pytest.raises(HarnessError, match=f"bad.py.*{named}"):
        read_declared(tmp_path)


def test_two_solutions_cannot_share_a_name(tmp_path):
    save(tmp_path, "a.py")
    save(tmp_path, "wrong/a.cpp")
    with pytest.raises(HarnessError, match="both named a"):
        read_declared(tmp_path)
