"""What the harness needs to see inside an input. A case is a list of offers."""

from collections.abc import Iterator
from random import Random

from harness.model import Picture, Tile

Case = list[tuple[int, int, int]]

MOST_OFFERS, LAST_HOUR, MOST_PAY = 2000, 10000, 1000


def parse(text: str) -> list[Case]:
    numbers = iter([int(token) for token in text.split()])
    cases = []
    for _ in range(next(numbers)):
        cases.append([(next(numbers), next(numbers), next(numbers)) for _ in range(next(numbers))])
    if next(numbers, None) is not None:
        raise ValueError("there is more after the last case")
    return cases


def render(cases: list[Case]) -> str:
    lines = [str(len(cases))]
    for offers in cases:
        lines += [str(len(offers)), *(f"{start} {end} {pay}" for start, end, pay in offers)]
    return "\n".join(lines) + "\n"


def validate(offers: Case) -> str | None:
    if not 1 <= len(offers) <= MOST_OFFERS:
        return f"n must be 1 to {MOST_OFFERS}"
    if not all(0 <= start < end <= LAST_HOUR for start, end, _ in offers):
        return f"an offer needs 0 <= start < end <= {LAST_HOUR}"
    if not all(1 <= pay <= MOST_PAY for _, _, pay in offers):
        return f"pay must be 1 to {MOST_PAY}"
    return None


def size(offers: Case) -> int:
    return len(offers)


def smaller(offers: Case) -> Iterator[Case]:
    """The boldest first. The harness drops those that are invalid."""
    width = len(offers) // 2
    while width:
        for first in range(0, len(offers), width):
            yield offers[:first] + offers[first + width :]
        width //= 2
    hours = {hour: rank for rank, hour in enumerate(sorted({hour for offer in offers for hour in offer[:2]}))}
    yield [(hours[start], hours[end], pay) for start, end, pay in offers]
    yield [(start, end, (pay + 1) // 2) for start, end, pay in offers]
    for index, (start, end, pay) in enumerate(offers):
        for offer in ((start, end, 1), (start, end, pay - 1), (start - 1, end, pay), (start, end - 1, pay)):
            yield [*offers[:index], offer, *offers[index + 1 :]]


def mutate(offers: Case, rng: Random) -> Case:
    """Copy some offers, or nudge one."""
    if rng.random() < 0.3:
        return (offers + rng.sample(offers, rng.randint(1, len(offers))))[:MOST_OFFERS]
    index = rng.randrange(len(offers))
    start, end, pay = offers[index]
    offers[index] = (start + rng.randint(-2, 2), end + rng.randint(-2, 2), pay + rng.randint(-2, 2))
    return offers


def draw(offers: Case) -> Picture | None:
    """A bar for each offer, with a column for each hour."""
    day = max(end for _, end, _ in offers)
    if day > 60 or len(offers) > 30:
        return None
    rows = ["." * start + "=" * (end - start) + "." * (day - end) for start, end, _ in offers]
    return Picture(rows, {"=": Tile("item", "wanted"), ".": Tile("floor", "free")}, caption="A row is an offer.")
