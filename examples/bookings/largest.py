import random

count = random.choice([200, 700, 2000])
longest = random.choice([5, 100, 5000])
print(1)
print(count)
for _ in range(count):
    start = random.randrange(10000)
    print(start, min(start + random.randint(1, longest), 10000), random.randint(1, 1000))
