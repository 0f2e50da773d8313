"""What each task costs a cluster's client and scheduler, and so how many workers they can feed.

python -m benchmarks.cluster
"""

import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from unittest.mock import patch

import psutil

from benchmarks.loopback import Loopback
from benchmarks.page import Table, machine
from harness.files import write_atomically
from harness.judging.options import Options
from harness.judging.session import Session, open_session
from harness.judging.solutions import build_solutions, find_solutions
from harness.problems import Parts, Target
from harness.search.order import replay, search
from harness.search.saved import stored_tests

_FEW, _MANY, _TESTS, _SEARCH_SECONDS = 16, 200, 30, 4
_SPEC = "n; a[n]; 1<=n<=1000; 0<=a<=1e9"
_SOURCES = {
    ".c": '#include <stdio.h>\nint main() { long long n, a, sum = 0; scanf("%lld", &n);\n'
    '  while (n--) scanf("%lld", &a), sum += a;\n  printf("%lld\\n", sum); }\n',
    ".py": "input()\nprint(sum(map(int, input().split())))\n",
}


def _class_of(folder: Path, suffix: str, students: int) -> tuple[str, ...]:
    """The files are alike, so that one build serves for all."""
    paths = [folder / "class" / str(number) / f"main{suffix}" for number in range(students)]
    for path in paths:
        write_atomically(path, _SOURCES[suffix])
    return tuple(map(str, paths))


def _tests(folder: Path) -> Target:
    for number in range(_TESTS):
        values = Random(number).choices(range(10**9), k=1000)
        write_atomically(folder / f"{number}.in", f"1000\n{' '.join(map(str, values))}\n")
        write_atomically(folder / f"{number}.ans", f"{sum(values)}\n")
    return Target(str(folder))


def _replay(session: Session) -> None:
    replay(session, stored_tests(session))


def _search(session: Session) -> None:
    for standing in session.ledger.standings:
        standing.spent, standing.budget = 0, _SEARCH_SECONDS / len(session.ledger.standings)
    search(session, [])


def _seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def _row(cluster: Loopback, target: Target, solutions: tuple[str, ...], work: Callable[[Session], None]) -> list[str]:
    scheduler = psutil.Process(cluster.scheduler.pid)
    workers = [child for child in psutil.Process().children() if child != scheduler]

    def clocks() -> list[float]:
        lanes = [process for worker in workers for process in worker.children(recursive=True)]
        return [time.process_time(), _seconds([scheduler]), _seconds(lanes)]

    options = Options(solutions=solutions, seed=1, cluster=cluster.address, out=cluster.folder / "reports")
    with open_session(target, options) as session:
        session.ledger.files = find_solutions(session)
        build_solutions(session)
        with patch.object(session, "submit", wraps=session.submit) as submit:
            before = clocks()
            work(session)
            after = clocks()
    client, scheduling, task = ((end - start) / submit.call_count for start, end in zip(before, after, strict=True))
    milliseconds = [f"{1000 * seconds:.1f}" for seconds in (client, scheduling, task)]
    return [str(submit.call_count), *milliseconds, f"{task / max(client, scheduling):.0f}"]


def main() -> None:
    print(machine())
    with tempfile.TemporaryDirectory() as name, Loopback(folder := Path(name)) as cluster:
        for _ in range(2):
            cluster.add_worker("--nthreads", "1", "--no-nanny")
        tests, in_c = _tests(folder / "tests"), _class_of(folder, ".c", _MANY)
        in_python = _class_of(folder, ".py", _FEW)
        spec = Target(parts=Parts(spec=_SPEC, reference=Path(in_c[0])))
        rows = [
            [f"{_FEW} in C, {_TESTS} tests", *_row(cluster, tests, in_c[:_FEW], _replay)],
            [f"{_MANY} in C, {_TESTS} tests", *_row(cluster, tests, in_c, _replay)],
            [f"{_FEW} in Python, {_TESTS} tests", *_row(cluster, tests, in_python, _replay)],
            ["One in Python, a spec", *_row(cluster, spec, in_python[:1], _search)],
        ]
    method = (
        "CPU milliseconds for each task, with a scheduler and two workers on loopback, once the solutions are built. "
        "The programs only add up 1,000 numbers, so real tasks are longer. The client and the scheduler each have one "
        "thread's worth of CPU, so the cores that they can feed are the task's time over the larger of theirs."
    )
    print(Table("A cluster", method, ["Solutions", "Tasks", "Client", "Scheduler", "The task", "Cores fed"], rows))


if __name__ == "__main__":
    main()
