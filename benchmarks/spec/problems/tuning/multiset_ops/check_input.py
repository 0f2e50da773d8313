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


def command(kinds):
    kind, _, rest = lines[0].partition(" ")
    assert lines[0] != kind + " "
    lines[0] = rest
    return [kind, *ints(*kinds[kind])]


(q,) = ints((1, 200000))
for _ in range(q):
    command({k: [(0, 10**9)] for k in ("add", "del", "next")})
assert not lines
