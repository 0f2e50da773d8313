n, q = map(int, input().split())
a = [0] * (n + 1)
for _ in range(q):
    k, lo, hi, *x = map(int, input().split())
    if k == 2:
        print(min(a[lo : hi + 1]))
    else:
        for i in range(lo, hi + 1):
            a[i] += x[0]
