for _ in range(int(input())):
    number = int(input())
    assert number < 60
    print(2 * number)
