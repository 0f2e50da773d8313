n = int(input())
g = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, w = map(int, input().split())
    g[u].append((v, w))
    g[v].append((u, w))
best = 0
for s in range(1, n + 1):
    todo = [(s, 0, 0)]
    for u, p, d in todo:
        best = max(best, d)
        todo.extend((v, u, d + w) for v, w in g[u] if v != p)
print(best)
