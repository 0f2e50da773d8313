while True:
    n, *h = map(int, input().split())
    if not n:
        break
    print(max(min(h[i:j]) * (j - i) for i in range(n) for j in range(i + 1, n + 1)))
