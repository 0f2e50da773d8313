"""Goes through the day hour by hour."""

from collections import defaultdict

for _ in range(int(input())):
    ending_at = defaultdict(list)
    for _ in range(int(input())):
        start, end, pay = map(int, input().split())
        ending_at[end].append((start, pay))
    best = [0]
    for hour in range(1, max(ending_at) + 1):
        best.append(max([best[-1], *(best[start] + pay for start, pay in ending_at[hour])]))
    print(best[-1])
