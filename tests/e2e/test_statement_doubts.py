"""Where a statement leaves doubts, or its reference is less than perfect."""

import pytest
from command import findings_of, judged, write_files

STATEMENT = """## Input

The first line contains an integer $n$ ($1 \\le n \\le 6$).
The second line contains $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 9$). {promise}

## Output

{output}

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
READ = "n = int(input()); a = list(map(int, input().split()))\n"
LUCKY = "At least one of them is lucky."


def run(folder, mine, reference, *, promise="", output="Print the largest.", answer="7", name="ref.py"):
    statement = STATEMENT.format(promise=promise, output=output, answer=answer)
    write_files(folder, {"mine.py": READ + mine, name: reference, "task.md": statement})
    quick = ("--seed", 1, "--cases", 12, "--no-timing", "--fix-time", 0, "--jobs", 1)
    return judged(folder, "run", "mine.py", "--reference", name, "--statement", "task.md", *quick)


def test_an_assumed_finding_keeps_what_all_samples_obey_and_what_the_reference_needs(tmp_path):
    needs = "assert min(a) > 3 or n > 2; "
    record = run(tmp_path, needs + "print(max(a) * (n != 2))", READ + needs + "print(max(a))", promise=LUCKY)
    (finding,) = findings_of(record)
    assert (finding["scope"], finding["verdict"], sorted(finding["input"].split())) == (
        "assumed",
        "WA",
        ["2", "4", "5"],
    )
    assert any("may not be valid" in note for note in record["notes"])


def test_a_reference_may_differ_from_a_sample_but_an_answer_of_another_length_is_wrong(tmp_path):
    output = "Print the rearranged sequence."
    record = run(tmp_path, "print(*set(a))", READ + "print(*a)", output=output, answer="7 4 1")
    (finding,) = findings_of(record)
    assert (finding["scope"], finding["input"]) == ("valid", "2\n1 1\n")
    assert any("ref.py differs from a sample" in note for note in record["notes"])


@pytest.mark.needs("gcc")
def test_undefined_behaviour_that_a_sample_shows_to_be_harmless_stops_nothing(tmp_path):
    reference = """int scanf(const char *, ...), printf(const char *, ...);
    volatile int unused = 2147483647;
    int main() { int n, x, m = 0; unused += 1; scanf("%d", &n); while (n--) { scanf("%d", &x); if (x > m) m = x; }
    printf("%d", m); }"""
    record = run(tmp_path, "print(max(a) * (n != 1))", reference, name="ref.c")
    assert (record["exit_code"], findings_of(record)[0]["input"]) == (1, "1\n1\n")
    assert any("signed integer overflow" in note for note in record["notes"])
