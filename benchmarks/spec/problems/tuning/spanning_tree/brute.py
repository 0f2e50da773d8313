n, m = map(int, input().split())
edges = [list(map(int, input().split())) for _ in range(m)]
inside = {1}
total = 0
while cut := [(w, u, v) for u, v, w in edges if (u in inside) != (v in inside)]:
    w, u, v = min(cut)
    total += w
    inside |= {u, v}
print(total if len(inside) == n else "IMPOSSIBLE")
