import bisect

n = int(input())
tails = [10**18] * (n + 1)
for x in map(int, input().split()):
    tails[bisect.bisect_left(tails, x)] = x
print(tails.index(10**18))
