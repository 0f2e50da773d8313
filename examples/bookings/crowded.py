import random

day = random.randint(2, 40)
count = random.randint(1, 15)
print(1)
print(count)
for _ in range(count):
    start = random.randrange(day)
    print(start, random.randint(start + 1, day), random.randint(1, 20))
