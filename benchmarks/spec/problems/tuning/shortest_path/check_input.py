import collections
import sys

text = sys.stdin.buffer.read().decode("ascii")
assert text.endswith("\n")
lines = collections.deque(text[:-1].split("\n"))


def ints(*bounds):
    line = lines.popleft()
    values = [int(t) for t in line.split()]
    assert line == " ".join(map(str, values))
    assert all(lo <= v <= hi for v, (lo, hi) in zip(values, bounds, strict=True))
    return values


def graph(n, m, *extra, simple=False, connected=False):
    edges = [ints((1, n), (1, n), *extra) for _ in range(m)]
    if simple:
        assert len({frozenset(e[:2]) for e in edges if e[0] != e[1]}) == m
    if connected:
        boss = list(range(n + 1))

        def find(x):
            while boss[x] != x:
                boss[x] = boss[boss[x]]
                x = boss[x]
            return x

        for u, v, *_ in edges:
            boss[find(u)] = find(v)
        assert len({find(v) for v in range(1, n + 1)}) == 1
    return edges


n, m = ints((2, 100000), (0, 200000))
graph(n, m, (1, 10**9))
assert not lines
