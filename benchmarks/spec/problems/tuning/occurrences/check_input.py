import collections
import sys

text = sys.stdin.buffer.read().decode("ascii")
assert text.endswith("\n")
lines = collections.deque(text[:-1].split("\n"))


def word(chars, lo, hi):
    s = lines.popleft()
    assert lo <= len(s) <= hi and set(s) <= set(chars)
    return s


word("abcdefghijklmnopqrstuvwxyz", 1, 10**6)
word("abcdefghijklmnopqrstuvwxyz", 1, 10**6)
assert not lines
