n, m = map(int, input().split())
d = [1] + [0] * m
for _ in range(n):
    for j, c in enumerate(input()):
        d[j] = 0 if c == "#" else (d[j] + d[j - 1]) % (10**9 + 7)
print(d[m - 1])
