a = []
for _ in range(int(input())):
    op, x = input().split()
    x = int(x)
    if op == "add":
        a.append(x)
    elif op == "next":
        print(min((y for y in a if y >= x), default=-1))
    elif x in a:
        a.remove(x)
