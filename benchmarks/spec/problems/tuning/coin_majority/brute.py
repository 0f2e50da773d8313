import itertools
import math

n = int(input())
p = list(map(float, input().split()))
ans = 0
for heads in itertools.product((0, 1), repeat=n):
    if 2 * sum(heads) > n:
        ans += math.prod(x if h else 1 - x for x, h in zip(p, heads, strict=False))
print(f"{ans:.9f}")
