"""The time to make a largest input, beside a plain Python generator's time to print one."""

import io
import random
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from typing import NamedTuple

from harness.problems.by_spec import format_of, sources_of

_SIZE = 200_000
_REPEATS = 5


def _array(n: int) -> None:
    print(n)
    print(*[random.randint(-(10**9), 10**9) for _ in range(n)])


def _tree(n: int) -> None:
    """With its labels and edges shuffled, as ours are."""
    labels = random.sample(range(1, n + 1), n)
    edges = [(labels[random.randrange(child)], labels[child]) for child in range(1, n)]
    random.shuffle(edges)
    print(n)
    for tail, head in edges:
        print(tail, head)


def _graph(n: int) -> None:
    edges = {(random.randint(1, child - 1), child) for child in range(2, n // 2 + 1)}
    while len(edges) < n:
        tail, head = sorted(random.sample(range(1, n // 2 + 1), 2))
        edges.add((tail, head))
    print(n // 2, n)
    for tail, head in edges:
        print(tail, head, random.randint(1, 10**9))


def _queries(n: int) -> None:
    print(n, n)
    print(*[random.randint(1, 10**9) for _ in range(n)])
    for _ in range(n):
        if random.random() < 0.5:
            print(1, random.randint(1, n), random.randint(1, 10**9))
        else:
            print(2, *sorted((random.randint(1, n), random.randint(1, n))))


def _string(n: int) -> None:
    print("".join(random.choice("abcdefghijklmnopqrstuvwxyz") for _ in range(n)))


def _grid(n: int) -> None:
    print(n // 500, 500)
    for _ in range(n // 500):
        print("".join(random.choice("..#") for _ in range(500)))


_KINDS: dict[str, tuple[str, Callable[[int], None]]] = {
    "array": ("n; a[n]; 1<=n<=N; -1e9<=a<=1e9", _array),
    "tree": ("n; repeat n-1 { u v }; 1<=n<=N; tree(n, u, v)", _tree),
    "graph": ("n m; repeat m { u v w }; 2<=n<=N/2; 1<=m<=N; 1<=w<=1e9; graph(n, u, v, simple, connected)", _graph),
    "queries": ("n q; a[n]; repeat q { 1 i x | 2 l r }; 1<=n,q<=N; 1<=a,x<=1e9; 1<=i<=n; 1<=l<=r<=n", _queries),
    "string": ("s; s in [a-z]; len(s) <= N", _string),
    "grid": ("n m; repeat n { row }; 1<=n<=N/500; 1<=m<=500; row in [.#]; len(row) = m", _grid),
}


class Speed(NamedTuple):
    kind: str
    milliseconds: float
    against_plain: float
    bytes_against_plain: float
    tenfold: float
    """The time of a largest input, against that of one a tenth of its size."""


def _least_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(_REPEATS):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def _largest(spec: str, size: int) -> Callable[[], list[str]]:
    """The first shape, which is the random one. Making it includes checking it against every rule."""
    format = format_of(spec.replace("N", str(size)), [], [], has_own_generator=False)
    large = [each for each in sources_of(format, [], []).generators if each.large and each.chunk == 1]
    return partial(large[0].make, 1, 1)


def _printed(plain: Callable[[int], None]) -> str:
    with redirect_stdout(io.StringIO()) as output:
        plain(_SIZE)
    return output.getvalue()


def speeds() -> Iterator[Speed]:
    for kind, (spec, plain) in _KINDS.items():
        make = _largest(spec, _SIZE)
        seconds, tenth = _least_seconds(make), _least_seconds(_largest(spec, _SIZE // 10))
        against_plain = seconds / _least_seconds(partial(_printed, plain))
        yield Speed(kind, 1000 * seconds, against_plain, len(make()[0]) / len(_printed(plain)), seconds / tenth)
