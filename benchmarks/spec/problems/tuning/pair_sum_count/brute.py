import itertools

n, k = map(int, input().split())
print(sum(x + y == k for x, y in itertools.combinations(list(map(int, input().split())), 2)))
