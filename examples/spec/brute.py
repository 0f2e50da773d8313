"""Tries every run."""

n = int(input())
numbers = list(map(int, input().split()))
print(max(sum(numbers[first:stop]) for first in range(n) for stop in range(first + 1, n + 1)))
