n, q = map(int, input().split())
g = [[] for _ in range(n)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    g[u].append(v)
    g[v].append(u)
for _ in range(q):
    a, b = map(int, input().split())
    todo = [(a, -1, 0)]
    for u, p, d in todo:
        if u == b:
            print(d)
        todo.extend((v, u, d + 1) for v in g[u] if v != p)
