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


def word(chars, lo, hi):
    s = lines.popleft()
    assert lo <= len(s) <= hi and set(s) <= set(chars)
    return s


n, m = ints((1, 400), (1, 400))
for _ in range(n):
    word("01", m, m)
assert not lines
