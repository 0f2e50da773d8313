"""A real scheduler and two workers, from which the client's folder is hidden. Only the first worker has compilers."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from command import HARNESS, eventually, write_files

from benchmarks.loopback import Loopback
from harness import api
from harness.execution.run.gate import Gate
from harness.judging.cluster import dispatch, roster

pytestmark = pytest.mark.needs("unshare")

RIGHT = "print(sum(map(int, input().split())))\n"
GENERATOR = "import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randint(1, 99), random.randint(1, 99))\n"
TESTS = {f"sums/{n}.{end}": text for n in range(4) for end, text in (("in", f"{n} 1\n"), ("ans", f"{n + 1}\n"))}
QUICK = {"seed": 5, "timing": False}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    hidden = tmp_path_factory.mktemp("client")
    hiding = ["unshare", "-Urm", "/bin/sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', str(hidden)]
    if subprocess.run([*hiding, "true"]).returncode:
        hiding = []  # With no user namespaces, only the hiding of the client's folder goes untested.
    with Loopback(tmp_path_factory.mktemp("dask")) as cluster:
        cluster.hidden = hidden
        cluster.first = cluster.add_worker("--nthreads", "2", wrapper=hiding)
        cluster.second = cluster.add_worker("--nthreads", "1", "--no-nanny", wrapper=[*hiding, "env", "PATH=/nowhere"])
        yield cluster


@pytest.fixture
def folder(cluster, monkeypatch):
    folder = Path(tempfile.mkdtemp(prefix="my work ", dir=cluster.hidden))
    monkeypatch.chdir(folder)
    yield folder
    assert eventually(lambda: not started_by(cluster) and not list(cluster.folder.glob("scratch/*/*/*/harness-*")))


def started_by(cluster):
    """The processes that work in a worker's scratch folder, or have it on their command line."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if any(word.startswith(str(cluster.folder)) and "/harness-" in word for word in process.cmdline()):
                found.append(process)
    return found


def waiting_solution(folder, marks):
    """Each run leaves a mark in a folder that all can see, and then waits for the file `go` there."""
    text = (
        f"import os, time\nmarks = {str(marks)!r}\nopen(f'{{marks}}/{{os.getpid()}}.run', 'w').close()\n"
        f"while not os.path.exists(marks + '/go'): time.sleep(0.02)\n{RIGHT}"
    )
    write_files(folder, TESTS | {"waits.py": text, "own.toml": f'[containment]\nwritable = ["{marks}"]\n'})
    return lambda: [int(path.stem) for path in marks.glob("*.run")]


def outcome(record):
    return [
        (each.name, each.path, each.verdict, each.cases, [(f.input, f.actual, f.stderr) for f in each.findings])
        for each in record.solutions
    ]


@pytest.mark.needs("g++")
def test_verdicts_and_paths_are_those_of_a_local_run(cluster, folder, monkeypatch):
    files = {
        "jury/gen.py": GENERATOR,
        "jury/brute.py": RIGHT,
        "py/crashes.py": "from adding import add\nprint(add(*map(int, input().split())))\n",
        "py/adding.py": "def add(a, b): return a + b if a < 60 else 1 // 0\n",
        "c/right.c": '#include "linked.h"\n#include <shared.h>\nint main() { int a, b; READ; WRITE; }\n',
        "c/broken.c": "int main() { return x y; }\n",
        "real/reading.h": '#include <stdio.h>\n#define READ scanf("%d %d", &a, &b)\n',
        "include/shared.h": '#define WRITE printf("%d\\n", a + b)\n',
        "harness.toml": f'[languages.c]\nextra_flags = ["-I{folder}/include"]\nvariants = []\nrecipes = []\n',
    }
    write_files(folder, files)
    (folder / "c" / "linked.h").symlink_to(folder / "real" / "reading.h")
    solutions = [folder / "py" / "crashes.py", "c/right.c", "c/../c/broken.c"]
    settings = {"gen": f"'{folder}/jury/gen.py' {{seed}}", "reference": "jury/brute.py", "cases": 12, **QUICK}
    monkeypatch.setenv("HARNESS_CACHE", str(folder / "cache"))
    monkeypatch.setattr(roster.Roster, "choose", second_first(roster.Roster.choose))

    there = api.run(None, *solutions, cluster=cluster.address, **settings)
    assert not list((folder / "cache").rglob("*.c"))
    here = api.run(None, *solutions, jobs=1, out="local", **settings)
    saved = api.regress(None, solutions[0], cluster=cluster.address, gen=settings["gen"], reference="jury/brute.py")

    assert saved.solutions[0].findings[0].input == there.solutions[0].findings[0].input
    assert [each.verdict for each in there.solutions] == ["RE", "AC", "CE"]
    assert outcome(there) == outcome(here)
    assert str(folder / "py" / "adding.py") in there.solutions[0].findings[0].stderr
    assert str(cluster.folder) not in repr(there)
    assert any("on the worker tcp://127.0.0.1" in note and "needs gcc" in note for note in there.notes)


def second_first(choose):
    """Each source is offered to every worker in turn, so that the one with no compiler cannot be missed."""
    offered = set()

    def chosen(self, sources):
        workers = choose(self, sources)
        for worker in workers:
            if sources and (worker, sources[0]) not in offered:
                offered.add((worker, sources[0]))
                return [worker]
        return workers

    return chosen


@pytest.mark.needs("gcc")
def test_what_compiles_only_on_the_client_is_no_compile_error(cluster, folder):
    config = f'[languages.c]\nextra_flags = ["-include", "{folder}/installed.h"]\nrecipes = []\n'
    write_files(folder, TESTS | {"own.toml": config, "installed.h": "", "mine.c": "int main() {}\n"})
    with pytest.raises(api.HarnessError, match=r"on the worker .*(does elsewhere.*installed\.h|needs gcc)"):
        api.regress("sums", "mine.c", config="own.toml", cluster=cluster.address)


def test_a_class_is_shared_out_among_the_workers(cluster, folder, monkeypatch):
    monkeypatch.setattr(roster, "TEAM_SOLUTIONS", 2)
    students = {f"class/{n}.py": RIGHT + f"# {n}\n" for n in range(4)}
    students["class/files.py"] = "print(sum(map(int, open('input.txt').read().split())))\n"
    students["class/eve/main.py"] = "import util\n"
    students["class/eve/util.py"] = RIGHT
    students["class/wrong.py"] = "print(1)\n"
    write_files(folder, students | TESTS | {"class/foreign.rs": "fn main() {}\n"})
    write_files(folder, {"harness.toml": '[languages.rust]\ncompile = ["no-such-rustc", "{flags}"]\n'})
    with zipfile.ZipFile("sums.zip", "w") as archive:
        for name in TESTS:
            archive.write(name)
    record = api.regress("sums.zip", "class", cluster=cluster.address, file_io=True)
    results = {each.name: each for each in record.solutions}
    foreign, wrong = results.pop("foreign.rs"), results.pop("wrong.py")
    assert [(each.verdict, each.cases) for each in results.values()] == [("AC", 4)] * 6
    assert (wrong.verdict, len(wrong.regression.failing)) == ("WA", 3)
    assert foreign.verdict is None
    assert "on the worker tcp://127.0.0.1" in foreign.notes[0] and "needs no-such-rustc" in foreign.notes[0]


def test_a_lost_worker_costs_no_result(cluster, folder, tmp_path):
    runs = waiting_solution(folder, tmp_path)
    write_files(folder, {"sums/diary.txt": "private", "notes.py": "private = 1"})
    settings = {"cluster": cluster.address, "config": "own.toml", "time_limit": 100}
    with ThreadPoolExecutor() as pool:
        running = pool.submit(api.regress, "sums", "waits.py", **settings)
        try:
            assert eventually(lambda: len(runs()) == 3)
            sent = {path.name for path in cluster.folder.glob("scratch/*/*/*/harness-*/files/**/*") if path.is_file()}
            (worker,) = [child for child in psutil.Process(cluster.first.pid).children() if child.children()]
            worker.kill()
            assert eventually(lambda: (cluster.folder / "1.log").read_text().count("Registered to") == 2)
        finally:
            (tmp_path / "go").touch()
        record = running.result()
    assert sent == {"waits.py", *(Path(name).name for name in TESTS)}
    assert (record.solutions[0].verdict, record.solutions[0].cases) == ("AC", 4)
    assert len(runs()) == 4 + 2
    assert any("was lost" in note for note in record.notes)


def test_a_time_out_is_confirmed_only_once_the_machine_is_idle(cluster, folder, tmp_path):
    runs = waiting_solution(folder, tmp_path)
    settings = {"cluster": cluster.address, "config": "own.toml", "time_limit": 0.2, "test": "0"}
    gate = Gate.of_machine()

    def someone_wants_it_alone():
        locks = Path("/proc/locks").read_text().splitlines()
        return any("WRITE" in line and f":{os.fstat(gate._file.fileno()).st_ino} " in line for line in locks)

    with ThreadPoolExecutor() as pool:
        with gate.shared():  # as another worker's program would
            running = pool.submit(api.regress, "sums", "waits.py", **settings)
            assert eventually(someone_wants_it_alone)
            assert len(runs()) == 1
            (tmp_path / "go").touch()
        assert running.result().solutions[0].verdict == "AC"
    gate.close()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_the_end_of_the_client_ends_the_programs(cluster, folder, tmp_path, number):
    runs = waiting_solution(folder, tmp_path)
    words = ["regress", "waits.py", "--problem", "sums", "--config", "own.toml", "--time-limit", "100", "--test", "0"]
    with subprocess.Popen([HARNESS, *words, "--json", "--cluster", cluster.address], stdout=subprocess.PIPE) as client:
        assert eventually(runs)
        client.send_signal(number)
        printed = client.communicate(timeout=60)[0]
    assert eventually(lambda: not any(map(psutil.pid_exists, runs())))
    if number == signal.SIGINT:
        assert (client.returncode, json.loads(printed)["solutions"][0]["verdict"]) == (130, None)


def test_a_cluster_that_cannot_serve_is_named(tmp_path, monkeypatch):
    def refusal(address):
        with pytest.raises(api.HarnessError) as caught:
            api.regress("1072", "original", cluster=address, out=tmp_path / "reports")
        return str(caught.value)

    monkeypatch.setattr(dispatch, "FIRST_WORKER_SECONDS", 0)
    monkeypatch.setattr("harness.judging.cluster.opening._CONNECTING_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "cannot reach a Dask scheduler" in refusal(f"127.0.0.1:{deaf.getsockname()[1]}")
    monkeypatch.undo()
    assert "needs the address" in refusal("")

    monkeypatch.setattr(dispatch, "FIRST_WORKER_SECONDS", 0)
    write_files(tmp_path, {"path/harness.py": "raise ModuleNotFoundError(\"No module named 'harness'\")\n"})
    with Loopback(tmp_path) as cluster:
        assert "has no workers" in refusal(cluster.address)
        cluster.add_worker("--no-nanny", environment={"PYTHONPATH": str(tmp_path / "path")})
        assert "has no oj-harness" in refusal(cluster.address)
        write_files(tmp_path, {"path/harness.py": "# from before there were clusters\n"})
        assert "has another version" in refusal(cluster.address)

    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "oj-harness[cluster]" in refusal(cluster.address)


def test_other_code_under_the_same_version_number_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(dispatch, "identity", lambda: "oj-harness 0.2.0 (edited)")
    with pytest.raises(api.HarnessError, match=r"the worker tcp://127\.0\.0\.1:\d+ has another version, oj-harness"):
        api.regress("1072", "original", cluster=cluster.address)
