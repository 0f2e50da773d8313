n = int(input())
t = [0] * (n + 1)
ans = 0
for x in reversed(list(map(int, input().split()))):
    j = x
    while j:
        ans += t[j]
        j &= j - 1
    while x <= n:
        t[x] += 1
        x += x & -x
print(ans)
