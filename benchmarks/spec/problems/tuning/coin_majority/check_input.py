import collections
import re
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


def reals(n, lo, hi, places):
    tokens = lines.popleft().split(" ")
    assert len(tokens) == n
    for t in tokens:
        assert re.fullmatch(rf"-?(0|[1-9][0-9]*)(\.[0-9]{{1,{places}}})?", t) and lo <= float(t) <= hi


(n,) = ints((1, 2999))
assert n % 2 == 1
reals(n, 0, 1, 2)
assert not lines
