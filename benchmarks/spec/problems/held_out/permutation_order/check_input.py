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


def perm(n):
    assert len(set(row(n, 1, n))) == n


(n,) = ints((1, 200000))
perm(n)
assert not lines
