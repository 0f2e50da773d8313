import itertools

points = [list(map(int, input().split())) for _ in range(int(input()))]
print(sum(a[0] == b[0] and a[1] == c[1] for a, b, c in itertools.permutations(points, 3)))
