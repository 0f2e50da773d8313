n, x = map(int, input().split())
coins = list(map(int, input().split()))
INF = 10**9
d = [0] + [INF] * x
for c in coins:
    for s in range(c, x + 1):
        d[s] = min(d[s], d[s - c] + 1)
print(-1 if d[x] == INF else d[x])
