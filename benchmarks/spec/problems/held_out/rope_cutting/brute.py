n, k = map(int, input().split())
a = list(map(float, input().split()))
print(f"{sorted(x / j for x in a for j in range(1, k + 1))[-k]:.9f}")
