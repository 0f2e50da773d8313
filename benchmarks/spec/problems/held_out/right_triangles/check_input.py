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


(n,) = ints((3, 200000))
assert len({tuple(row(2, -(10**5), 10**5)) for _ in range(n)}) == n
assert not lines
