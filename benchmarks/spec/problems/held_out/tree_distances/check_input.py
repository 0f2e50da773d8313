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


n, q = ints((1, 100000), (1, 100000))
label = list(range(n))


def find(x):
    while label[x] != x:
        label[x] = label[label[x]]
        x = label[x]
    return x


for _ in range(n - 1):
    u, v = map(find, row(2, 0, n - 1))
    assert u != v
    label[u] = v
for _ in range(q):
    row(2, 0, n - 1)
assert not lines
