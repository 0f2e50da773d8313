import math

a, b = map(int, input().split())
x = math.lcm(a, b)
print(x if x <= 10**18 else "Large")
