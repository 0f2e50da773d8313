import itertools
import sys

while line := sys.stdin.readline().strip():
    n = int(line)
    jobs = sorted(list(map(int, input().split())) for _ in range(n))
    print(
        max(
            sum(p for d, p in c)
            for k in range(n + 1)
            for c in itertools.combinations(jobs, k)
            if all(d > i for i, (d, p) in enumerate(c))
        )
    )
