n, x = map(int, input().split())
c = list(map(int, input().split()))
layer = {0}
seen = {0}
steps = 0
while layer and x not in layer:
    layer = {s + v for s in layer for v in c if s + v <= x} - seen
    seen |= layer
    steps += 1
print(steps if layer else -1)
