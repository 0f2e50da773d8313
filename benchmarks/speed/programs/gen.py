"""A generator for HDU 1072 such as a contestant writes: one random grid, seeded by its argument if it has one."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))
height, width = random.randint(1, 8), random.randint(2, 8)
cells = random.choices("014", weights=(25, 60, 15), k=height * width)
start, goal = random.sample(range(height * width), 2)
cells[start], cells[goal] = "2", "3"
print(1)
print(height, width)
for row in range(height):
    print(*cells[row * width : (row + 1) * width])
