for _ in range(int(input())):
    x = int(input())
    ans = 1
    p = 2
    while p * p <= x:
        e = 1
        while x % p == 0:
            x //= p
            e += 1
        ans *= e
        p += 1 + (p > 2)
    print(ans * 2 if x > 1 else ans)
