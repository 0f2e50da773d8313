"""Numbers and lists as a reader would say them."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sized(size: int, unit: str) -> str:
    """A problem names its unit in the plural."""
    return f"{size:,} {unit.removesuffix('s') if size == 1 else unit}"


def duration(seconds: float) -> str:
    if seconds >= 100:
        return f"{seconds:,.0f} s"
    if seconds >= 0.9995:
        return f"{seconds:.3g} s"
    if seconds >= 0.00995:
        return f"{seconds * 1000:.0f} ms"
    return f"{seconds * 1000:.2g} ms" if seconds >= 1e-6 else "0 ms"


def limit(seconds: float) -> str:
    """A time that someone chose, in the unit in which they chose it."""
    return f"{round(seconds, 3):g} s"


def memory(megabytes: float) -> str:
    return f"{megabytes:,.0f} MB" if megabytes >= 10 else f"{megabytes:.2g} MB"


def names(items: Sequence[str], most: int = 8) -> str:
    if len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def source(name: str) -> str:
    """A generator keeps its name. The stored tests are named by what they are."""
    stored = {"samples": "the samples", "shipped": "the problem's own tests", "saved": "saved failures"}
    return stored.get(name, name)
