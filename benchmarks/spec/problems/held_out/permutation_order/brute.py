import math

n = int(input())
p = [0, *map(int, input().split())]
order = 1
for s in range(1, n + 1):
    v, k = p[s], 1
    while v != s:
        v = p[v]
        k += 1
    order = math.lcm(order, k)
print(order % (10**9 + 7))
