n, m = map(int, input().split())
g = {(i, j): c for i in range(n) for j, c in enumerate(input()) if c != "#"}
seen = {p for p in g if g[p] == "S"}
steps = 0
while not any(g[p] == "T" for p in seen):
    more = {q for i, j in seen for q in ((i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)) if q in g}
    if more <= seen:
        steps = -1
        break
    seen |= more
    steps += 1
print(steps)
