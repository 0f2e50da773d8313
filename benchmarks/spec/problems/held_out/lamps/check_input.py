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


def word(chars, lo, hi):
    s = lines.popleft()
    assert lo <= len(s) <= hi and set(s) <= set(chars)
    return s


n, q = ints((1, 200000), (1, 200000))
word("01", n, n)
for _ in range(q):
    line = command({"flip": [(1, n), (1, n)], "get": [(1, n)]})
    assert line[1] <= line[-1]
assert not lines
