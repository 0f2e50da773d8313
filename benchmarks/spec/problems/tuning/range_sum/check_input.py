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


def row(n, lo, hi):
    return ints(*[(lo, hi)] * n)


def query(kinds):
    kind = int(lines[0].split(" ")[0])
    return ints((kind, kind), *kinds[kind])


n, q = ints((1, 200000), (1, 200000))
row(n, -(10**9), 10**9)
asked = 0
for _ in range(q):
    k, a, b = query({1: [(1, n), (-(10**9), 10**9)], 2: [(1, n), (1, n)]})
    assert k == 1 or a <= b
    asked += k == 2
assert asked
assert not lines
