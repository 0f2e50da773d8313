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


def until(closing, most):
    """Yield once per case, up to the closing line, or to the end of input if that is None."""
    count = 0
    while lines and lines[0] != closing:
        count += 1
        yield
    assert 1 <= count <= most
    if closing:
        lines.popleft()


total = 0
for _ in until(None, 100):
    (n,) = ints((0, 200000))
    total += n
    for _ in range(n):
        ints((1, 200000), (1, 10**9))
assert total <= 200000
assert not lines
