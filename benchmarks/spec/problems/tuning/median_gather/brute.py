n = int(input())
x = list(map(int, input().split()))
w = list(map(int, input().split()))
print(min(sum(abs(a - c) * b for a, b in zip(x, w, strict=False)) for c in x))
