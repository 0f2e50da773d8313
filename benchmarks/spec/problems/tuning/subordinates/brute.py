n = int(input())
p = [0, 0, *map(int, input().split())]
under = [0] * (n + 1)
for v in range(2, n + 1):
    while v := p[v]:
        under[v] += 1
print(*under[1:])
