"""Sorts the offers by their end, and finds each one's last rival by bisection."""

from bisect import bisect_right

for _ in range(int(input())):
    offers = sorted((tuple(map(int, input().split())) for _ in range(int(input()))), key=lambda offer: offer[1])
    ends = [end for _, end, _ in offers]
    best = [0]
    for start, _, pay in offers:
        best.append(max(best[-1], best[bisect_right(ends, start)] + pay))
    print(best[-1])
