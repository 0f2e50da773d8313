n = int(input())
a = sorted(list(map(int, input().split())) for _ in range(n))


def go(i, t):
    if i == n:
        return 0
    return max(go(i + 1, t), 1 + go(i + 1, a[i][1]) if a[i][0] >= t else 0)


print(go(0, 0))
