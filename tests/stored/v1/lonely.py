import random

print(1)
print(random.randint(50, 70))
