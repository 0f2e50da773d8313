s = input()
m = int(input())
r = 0
for c in s:
    r = (r * 10 + int(c)) % m
print(r)
