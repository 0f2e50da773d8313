"""Takes the best-paying offer that still fits, though two cheaper ones may pay more."""

# harness: verdicts = ["WA"]
for _ in range(int(input())):
    offers = [tuple(map(int, input().split())) for _ in range(int(input()))]
    taken: list[tuple[int, ...]] = []
    for start, end, pay in sorted(offers, key=lambda offer: -offer[2]):
        if all(end <= other[0] or other[1] <= start for other in taken):
            taken.append((start, end, pay))
    print(sum(pay for _, _, pay in taken))
