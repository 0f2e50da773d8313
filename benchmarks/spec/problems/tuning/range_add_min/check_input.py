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


def query(kinds):
    kind = int(lines[0].split(" ")[0])
    return ints((kind, kind), *kinds[kind])


n, q = ints((1, 100000), (1, 100000))
for _ in range(q):
    line = query({1: [(1, n), (1, n), (-(10**9), 10**9)], 2: [(1, n), (1, n)]})
    assert line[1] <= line[2]
assert not lines
