"""Up to a dozen small numbers, seeded by its argument if it has one."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
n = random.randint(1, 12)
print(n)
print(*[random.randint(1, 1000) for _ in range(n)])
