import functools
import heapq

n, m, q = map(int, input().split())
g = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    g[u].append((v, w))
    g[v].append((u, w))


@functools.cache
def search(s):
    d = {}
    heap = [(0, s)]
    while heap:
        c, u = heapq.heappop(heap)
        if u not in d:
            d[u] = c
            for v, w in g[u]:
                if v not in d:
                    heapq.heappush(heap, (c + w, v))
    return d


for _ in range(q):
    a, b = map(int, input().split())
    print(search(a).get(b, -1))
