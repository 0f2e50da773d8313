for _ in range(int(input())):
    print(min(2 * int(input()), 150))
