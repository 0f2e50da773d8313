import itertools

for _ in range(int(input())):
    n, m = map(int, input().split())
    edges = [list(map(int, input().split())) for _ in range(m)]
    print(
        "YES" if any(all(c[u - 1] != c[v - 1] for u, v in edges) for c in itertools.product((0, 1), repeat=n)) else "NO"
    )
