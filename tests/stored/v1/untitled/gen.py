import random

print(1)
print(random.randint(1, 99))
