import errno
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
import report_records as records
from click.testing import CliRunner
from report_records import finding, run, solution

from harness.cli.report import report
from harness.model import HarnessError
from harness.report import store


def test_a_run_leaves_one_folder_with_exact_files(tmp_path):
    record = run(solution("a/b.cpp", finding(input="1 \r\n孙", expected="\r\n")), solution("A/b.cpp", finding()))
    store.prepare(tmp_path)
    folder = store.save(record, tmp_path)
    assert list(tmp_path.iterdir()) == [folder]
    assert {"run.json", "report.md", "junit.xml", "report.html"} < {file.name for file in folder.iterdir()}
    assert (folder / "finding-1-a-b-cpp.in").read_bytes() == "1 \r\n孙".encode()
    assert (folder / "finding-1-a-b-cpp.ans").read_bytes() == b"\r\n"
    assert (folder / "finding-2-A-b-cpp.ans").read_bytes() == b"5\n"
    assert store.load(folder) == record


def test_every_input_is_kept_and_no_name_leaves_the_folder(tmp_path):
    folder = store.save(records.hostile(), tmp_path / "out")
    assert folder.parent == tmp_path / "out"
    assert all(path.parent == folder for path in tmp_path.rglob("*") if path.is_file())
    inputs = sorted(folder.glob("*.in"))
    kinds = ["disagreement", "fault", "finding", "finding", "finding", "outlier", "slowest", "timed"]
    assert [path.stem.split("-")[0] for path in inputs] == kinds
    assert {path.read_bytes() for path in inputs} == {records.HOSTILE.encode(errors="surrogateescape")}
    assert "\\xff" in store.load(folder).title


def test_runs_are_newest_first_and_other_folders_are_not_runs(tmp_path):
    first, second, third = (store.save(run(problem=problem), tmp_path) for problem in "cba")
    for other in ("cases/5025", "history", ".draft.part"):
        (tmp_path / other).mkdir(parents=True)
    (tmp_path / ".draft.part" / "run.json").touch()
    renamed = second.rename(tmp_path / "example")
    assert store.runs(tmp_path) == [third, first, renamed]
    assert store.runs(tmp_path / "absent") == []


def test_runs_in_the_same_instant_keep_apart(tmp_path, monkeypatch):
    clock = iter([datetime(2026, 1, 1, 0, 0, second, tzinfo=UTC) for second in (0, 0, 1)])
    monkeypatch.setattr(store, "datetime", SimpleNamespace(now=lambda zone: next(clock)))
    with ThreadPoolExecutor(2) as pool:
        folders = list(pool.map(lambda seed: store.save(run(seed=seed), tmp_path), [1, 2]))
    assert [store.load(folder).seed for folder in folders] == [1, 2]


def test_a_full_disk_leaves_earlier_runs_and_nothing_else(tmp_path, monkeypatch):
    earlier, write = store.save(records.wrong(), tmp_path), Path.write_bytes

    def fill_up(path, data):
        if path.name == "report.html":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(HarnessError, match="No space left"):
        store.save(records.wrong(), tmp_path)
    assert list(tmp_path.iterdir()) == [earlier] and store.load(earlier) == records.wrong()


@pytest.mark.parametrize("out", ["file", "file/below"])
def test_an_unwritable_folder_is_refused_early(tmp_path, out):
    (tmp_path / "file").touch()
    with pytest.raises(HarnessError, match="cannot write reports in"):
        store.prepare(tmp_path / out)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "damaged"),
        (b'{"format": 1, "problem": "5', "damaged"),
        (b"\xff\xfe", "damaged"),
        (b'{"format": 1, "problem": "x", "seed": "7", "solutions": []}', "seed"),
        (b'{"format": 2, "problem": {}}', "format 2.*upgrade"),
    ],
)
def test_a_bad_record_is_named(tmp_path, data, message):
    (tmp_path / "run.json").write_bytes(data)
    with pytest.raises(HarnessError, match=message):
        store.load(tmp_path)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out = tmp_path_factory.mktemp("reports")
    store.save(run(solution(), seed=1), out).rename(out / "kept")
    store.save(run(solution(), seed=2), out).rename(out / "kept-too")
    (store.save(run(), out) / "run.json").write_text("{")
    store.save(records.wrong(), out)
    return out


def harness_report(out, *arguments):
    return CliRunner().invoke(report, ["--out", str(out), *map(str, arguments)], catch_exceptions=False).output


def test_report_shows_the_latest_run_and_lists_the_others(out):
    shown, others = harness_report(out).split("Other runs")
    assert "prints 4 where the answer is 5" in shown
    assert "kept-too" in others and "cannot be read" in others and store.runs(out)[0].name not in others
    assert len(harness_report(out, "--list").splitlines()) == 2 + 4


def test_report_finds_a_run_by_name_prefix_or_path(out):
    ways = ["kept", "kept-", out / "kept", out / "kept-too" / "run.json", out / "kept" / "report.html"]
    assert [json.loads(harness_report(out, way, "--json"))["seed"] for way in ways] == [1, 2, 1, 2, 1]


@pytest.mark.parametrize(
    ("name", "message"), [("ke", "2 runs"), ("nope", "no run"), ("x" * 5000, "no run")], ids=range(3)
)
def test_report_refuses_a_name_that_is_not_one_run(out, name, message):
    with pytest.raises(HarnessError, match=message):
        harness_report(out, name)


def test_report_says_when_there_are_no_runs(tmp_path):
    with pytest.raises(HarnessError, match="there is no run in"):
        harness_report(tmp_path, "--list")


def test_report_opens_the_page_or_says_where_it_is(out, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    with pytest.raises(HarnessError, match="found no browser"):
        harness_report(out, "kept", "--open")
    assert opened == [(out / "kept" / "report.html").as_uri()]
