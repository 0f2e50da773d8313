while True:
    n, k = map(int, input().split())
    if not n:
        break
    a = list(range(1, n + 1))
    i = 0
    while len(a) > 1:
        i = (i + k - 1) % len(a)
        a.pop(i)
    print(a[0])
