"""A statement, or samples alone, through the command."""

from command import findings_of, harness, judged, saved_inputs, write_files

STATEMENT = """Time limit: 3 seconds

## Input

The first line contains an integer $n$ ($1 \\le n \\le 6$).
The second line contains $n$ integers $a_1, \\ldots, a_n$ ($-9 \\le a_i \\le 9$). {promise}

## Output

Print the largest. {remark}

## Sample Input

```
3
4 7 1
```

## Sample Output

```
{answer}
```
"""
READ = "input(); a = list(map(int, input().split()))\n"
RIGHT, NO_NEGATIVES = READ + "print(max(a))", READ + "print(max(0, *a))"
QUICK = ("--seed", 1, "--cases", 6, "--no-timing")


def run(folder, mine, *, reference=RIGHT, promise="", remark="", answer="7"):
    statement = STATEMENT.format(promise=promise, remark=remark, answer=answer)
    write_files(folder, {"mine.py": mine, "ref.py": reference, "task.md": statement})
    return judged(folder, "run", "mine.py", "--reference", "ref.py", "--statement", "task.md", *QUICK)


def test_a_statement_that_is_understood_gives_a_valid_finding(tmp_path):
    record = run(tmp_path, NO_NEGATIVES)
    (finding,) = findings_of(record)
    assert (finding["scope"], finding["input"], record["solutions"][0]["verdict"]) == ("valid", "1\n-1\n", "WA")
    assert record["solutions"][0]["limits"]["seconds"] == 3
    assert saved_inputs(tmp_path) == ["1\n-1\n"]


def test_a_sentence_that_is_not_understood_makes_a_finding_assumed(tmp_path):
    record = run(tmp_path, NO_NEGATIVES, promise="At least one of them is lucky.")
    (finding,) = findings_of(record)
    assert (finding["scope"], record["solutions"][0]["verdict"], record["exit_code"]) == ("assumed", None, 1)
    assert finding["assumptions"][0] == 'Not understood: "At least one of them is lucky."'
    assert saved_inputs(tmp_path) == []


def test_a_failed_sample_is_valid_whatever_is_assumed(tmp_path):
    (finding,) = findings_of(run(tmp_path, READ + "print(a[0])", promise="At least one of them is lucky."))
    assert (finding["scope"], finding["input"]) == ("valid", "3\n4 7 1\n")


def test_with_print_any_no_answer_is_called_wrong_or_right(tmp_path):
    record = run(tmp_path, READ + "print(a[0])", remark="If there are several, print any of them.")
    assert (record["exit_code"], findings_of(record), record["solutions"][0]["verdict"]) == (0, [], None)
    assert any("print any of them" in note for note in record["notes"])


def test_with_print_any_a_false_refusal_is_wrong_and_a_pass_is_no_verdict(tmp_path):
    remark = "If there are several, print any of them. If there is no such value, print -1."
    record = run(tmp_path, READ + "print(-1)", remark=remark)
    assert record["solutions"][0]["verdict"] == "WA"
    record = run(tmp_path, READ + "print(-1 if max(a) == -1 else 99)", remark=remark)
    assert (record["exit_code"], findings_of(record), record["solutions"][0]["verdict"]) == (0, [], None)


def test_tolerance_and_letter_case_come_from_the_statement(tmp_path):
    remark = "An absolute error of $10^{-3}$ is allowed. You may print the word in any case."
    mine, reference = READ + "print('max', max(a) + 0.0002)", READ + "print('MAX', max(a))"
    record = run(tmp_path, mine, reference=reference, remark=remark, answer="MAX 7")
    assert record["solutions"][0]["verdict"] == "AC"


def test_samples_alone_give_an_assumed_finding_and_a_spec_to_edit(tmp_path):
    samples = {"s/1.in": "3\n4 -7 4\n", "s/1.out": "4\n", "s/2.in": "2\n-2 5\n", "s/2.out": "5\n"}
    write_files(tmp_path, {"mine.py": NO_NEGATIVES, "ref.py": RIGHT, **samples})
    words = ("run", "mine.py", "--reference", "ref.py", "--samples", "s", *QUICK)
    (finding,) = findings_of(judged(tmp_path, *words))
    assert finding["scope"] == "assumed"
    (written,) = (tmp_path / "reports" / "specs").iterdir()
    assert written.read_bytes() == harness(tmp_path, "spec", "s").stdout
    assert findings_of(judged(tmp_path, *words, "--spec", written))[0]["scope"] == "valid"


def test_negative_numbers_that_no_sample_has_are_a_warning_unless_they_break_the_reference(tmp_path):
    samples = {"s/1.in": "3\n4 7 4\n", "s/1.out": "7\n", "s/2.in": "1\n5\n", "s/2.out": "5\n"}
    write_files(
        tmp_path, {"mine.py": NO_NEGATIVES, "ref.py": RIGHT, "strict.py": RIGHT + "; assert min(a) > 0", **samples}
    )
    record = judged(tmp_path, "run", "mine.py", "--reference", "ref.py", "--samples", "s", *QUICK)
    (finding,) = findings_of(record)
    assert (finding["scope"], "-" in finding["input"], record["exit_code"]) == ("unspecified", True, 0)
    record = judged(tmp_path, "run", "mine.py", "--reference", "strict.py", "--samples", "s", *QUICK)
    assert (findings_of(record), record["exit_code"]) == ([], 0)


def test_a_file_that_is_no_statement_is_refused(tmp_path):
    write_files(tmp_path, {"notes.txt": "Buy milk."})
    done = harness(tmp_path, "spec", "notes.txt")
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"neither the layout of the input nor a sample" in done.stderr
