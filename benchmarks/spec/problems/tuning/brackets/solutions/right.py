def good(s):
    stack = []
    for c in s:
        if c in "([":
            stack.append(c)
        elif not stack or stack.pop() + c not in ("()", "[]"):
            return False
    return not stack


for _ in range(int(input())):
    print("YES" if good(input()) else "NO")
