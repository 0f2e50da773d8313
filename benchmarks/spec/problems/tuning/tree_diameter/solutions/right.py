import sys

n = int(input())
g = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, w = map(int, sys.stdin.readline().split())
    g[u].append((v, w))
    g[v].append((u, w))


def far(s):
    todo = [(0, s, 0)]
    for d, u, p in todo:
        todo.extend((d + w, v, u) for v, w in g[u] if v != p)
    return max(todo)


print(far(far(1)[1])[0])
