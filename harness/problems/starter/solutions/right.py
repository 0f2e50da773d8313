"""Keeps the best run that ends at each number."""

input()
first, *rest = map(int, input().split())
best = ending_here = first
for number in rest:
    ending_here = max(ending_here + number, number)
    best = max(best, ending_here)
print(best)
