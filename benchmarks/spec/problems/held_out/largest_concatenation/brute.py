import itertools

n = int(input())
print(max("".join(p) for p in itertools.permutations(input().split())).lstrip("0") or "0")
