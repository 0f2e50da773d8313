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


(n,) = ints((1, 100000))
x = row(n, -(10**8), 10**8)
assert x == sorted(set(x))
row(n, 1, 10**5)
assert not lines
