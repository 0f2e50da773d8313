import math

n = int(input())
p = [0, *map(int, input().split())]
seen = [False] * (n + 1)
order = 1
for s in range(1, n + 1):
    v, k = s, 0
    while not seen[v]:
        seen[v] = True
        v = p[v]
        k += 1
    if k:
        order = math.lcm(order, k)
print(order % (10**9 + 7))
