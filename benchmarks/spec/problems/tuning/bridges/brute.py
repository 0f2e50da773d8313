n, m = map(int, input().split())
edges = [list(map(int, input().split())) for _ in range(m)]
ans = 0
for i in range(m):
    seen = {1}
    for _ in range(n):
        seen |= {x for j, e in enumerate(edges) if j != i and seen.intersection(e) for x in e}
    ans += len(seen) < n
print(ans)
