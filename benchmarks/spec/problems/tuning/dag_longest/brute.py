n, m = map(int, input().split())
edges = [list(map(int, input().split())) for _ in range(m)]


def go(x):
    return max((1 + go(v) for u, v in edges if u == x), default=0)


print(max(map(go, range(1, n + 1))))
