n, m = map(int, input().split())
g = [list(input()) for _ in range(n)]


def fill(i, j):
    g[i][j] = "0"
    todo = [(i, j)]
    for x, y in todo:
        for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= a < n and 0 <= b < m and g[a][b] == "1":
                g[a][b] = "0"
                todo.append((a, b))
    return len(todo)


areas = [fill(i, j) for i in range(n) for j in range(m) if g[i][j] == "1"]
print(len(areas), max(areas, default=0))
