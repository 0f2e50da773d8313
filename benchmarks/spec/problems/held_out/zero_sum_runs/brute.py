import itertools

for _ in range(int(input())):
    n, m = map(int, input().split())
    a = list(map(int, input().split()))
    print(sum(s % m == 0 for i in range(n) for s in itertools.accumulate(a[i:])))
