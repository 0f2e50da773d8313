import collections
import math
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


(t,) = ints((1, 10))
for _ in range(t):
    n, k, p = ints((0, 10000), (0, 10000), (2, 10**9 + 7))
    assert all(p % d for d in range(2, math.isqrt(p) + 1))
assert not lines
