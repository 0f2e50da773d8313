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


(n,) = ints((1, 200000))
ints(*[(1, i) for i in range(1, n)])
assert not lines
