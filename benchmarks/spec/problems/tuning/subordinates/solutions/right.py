n = int(input())
p = [0, 0, *map(int, input().split())]
under = [0] * (n + 1)
for v in range(n, 1, -1):
    under[p[v]] += under[v] + 1
print(*under[1:])
