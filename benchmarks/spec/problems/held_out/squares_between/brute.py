import math

for _ in range(int(input())):
    a, b = map(int, input().split())
    print(math.isqrt(b) - (math.isqrt(a - 1) if a else -1))
