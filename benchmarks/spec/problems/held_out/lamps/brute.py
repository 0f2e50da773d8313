n, q = map(int, input().split())
a = [0, *map(int, input())]
for _ in range(q):
    op, *x = input().split()
    if op == "get":
        print(a[int(x[0])])
    else:
        for i in range(int(x[0]), int(x[1]) + 1):
            a[i] ^= 1
