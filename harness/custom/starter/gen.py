import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 12)
print(n)
print(*(random.randint(-20, 20) for _ in range(n)))
