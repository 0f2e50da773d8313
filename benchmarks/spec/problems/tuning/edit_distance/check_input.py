import collections
import sys

text = sys.stdin.buffer.read().decode("ascii")
assert text.endswith("\n")
lines = collections.deque(text[:-1].split("\n"))


def until(closing, most):
    """Yield once per case, up to the closing line, or to the end of input if that is None."""
    count = 0
    while lines and lines[0] != closing:
        count += 1
        yield
    assert 1 <= count <= most
    if closing:
        lines.popleft()


def word(chars, lo, hi):
    s = lines.popleft()
    assert lo <= len(s) <= hi and set(s) <= set(chars)
    return s


for _ in until(None, 20):
    word("abcdefghijklmnopqrstuvwxyz", 1, 1000)
    word("abcdefghijklmnopqrstuvwxyz", 1, 1000)
assert not lines
