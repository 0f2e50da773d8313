import math

for _ in range(int(input())):
    n, k, p = map(int, input().split())
    print(math.comb(n, k) % p)
