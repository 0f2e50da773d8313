import math

n, m = map(int, input().split())
edges = [list(map(int, input().split())) for _ in range(m)]
d = [math.inf] * (n + 1)
d[1] = 0
for _ in range(n):
    for u, v, w in edges:
        d[v] = min(d[v], d[u] + w)
print(-1 if d[n] == math.inf else d[n])
