n, c = map(int, input().split())
items = [list(map(int, input().split())) for _ in range(n)]


def go(i, room):
    if i == n:
        return 0
    w, v = items[i]
    return max(go(i + 1, room), v + go(i + 1, room - w) if w <= room else 0)


print(go(0, c))
