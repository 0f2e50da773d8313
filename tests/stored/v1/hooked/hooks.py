from harness.model import Picture


def parse(text):
    count, *numbers = map(int, text.split())
    assert count == len(numbers)
    return numbers


def render(numbers):
    return "".join(f"{number}\n" for number in [len(numbers), *numbers])


def validate(number):
    return None if 1 <= number <= 99 else "a number is from 1 to 99"


def size(number):
    return number


def smaller(number):
    return [number // 2, number - 1]


def mutate(number, rng):
    return number + rng.randint(-3, 3)


def draw(number):
    return Picture(["#" * (number // 10)], caption="tens")
