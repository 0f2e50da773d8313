"""What a finding says where the output alone would mislead."""

from command import findings_of, judged, write_files

PARTS = ("--spec", "a b; 1 <= a <= 3; 4 <= b <= 6", "--reference", "right.py", "--cases", 8, "--jobs", 1)


def finding_for(folder, source):
    write_files(folder, {"right.py": "print(input())\n", "mine.py": source})
    return findings_of(judged(folder, "run", "mine.py", *PARTS))[0]


def test_an_exception_in_a_thread_is_the_cause_of_a_missing_output(tmp_path):
    source = "import threading\ndef main():\n    print(input().split()[2])\nthreading.Thread(target=main).start()\n"
    finding = finding_for(tmp_path, source)
    assert (finding["verdict"], finding["cause"]["kind"], finding["cause"]["lines"]) == ("WA", "crash", [3])


def test_another_order_suggests_a_checker(tmp_path):
    assert "--checker" in finding_for(tmp_path, "print(*input().split()[::-1])\n")["detail"]
