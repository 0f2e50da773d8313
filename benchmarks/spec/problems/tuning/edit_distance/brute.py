import functools
import sys

sys.setrecursionlimit(10000)


@functools.cache
def go(a, b):
    if not a or not b:
        return len(a + b)
    return min(go(a[1:], b) + 1, go(a, b[1:]) + 1, go(a[1:], b[1:]) + (a[0] != b[0]))


words = sys.stdin.read().split()
for i in range(0, len(words), 2):
    print(go(words[i], words[i + 1]))
