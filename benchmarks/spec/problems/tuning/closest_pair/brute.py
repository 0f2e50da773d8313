import itertools
import math

points = [list(map(int, input().split())) for _ in range(int(input()))]
print(f"{min(math.dist(p, q) for p, q in itertools.combinations(points, 2)):.9f}")
