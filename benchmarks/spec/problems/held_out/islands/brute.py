import collections

n, m = map(int, input().split())
label = {(i, j): (i, j) for i in range(n) for j, c in enumerate(input()) if c == "1"}
while True:
    new = {
        (i, j): min(label[p] for p in ((i, j), (i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)) if p in label)
        for i, j in label
    }
    if new == label:
        break
    label = new
areas = collections.Counter(label.values())
print(len(areas), max(areas.values(), default=0))
