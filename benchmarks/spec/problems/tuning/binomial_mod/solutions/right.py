def small(n, k, p):
    if k > n:
        return 0
    top = bottom = 1
    for i in range(k):
        top = top * (n - i) % p
        bottom = bottom * (i + 1) % p
    return top * pow(bottom, p - 2, p) % p


def lucas(n, k, p):
    return small(n % p, k % p, p) * lucas(n // p, k // p, p) % p if k else 1


for _ in range(int(input())):
    n, k, p = map(int, input().split())
    print(lucas(n, k, p))
