n = int(input())
a = input().split()
a.sort(key=lambda s: s * 20, reverse=True)
print("".join(a).lstrip("0") or "0")
