"""The built-in problems."""

from functools import cache

from harness.problem import Problem

BUILTIN_IDS = ("1072", "5025")


def builtin(id: str) -> Problem | None:
    """The problem named "1072" or "5025", with or without "hdu" in any letter case; None for any other name."""
    number = id.lower().removeprefix("hdu")
    return _create(number) if number in BUILTIN_IDS else None


@cache
def _create(number: str) -> Problem:
    from harness.problems.hdu1072.problem import Nightmare
    from harness.problems.hdu5025.problem import SavingTangMonk

    return Nightmare() if number == Nightmare.id else SavingTangMonk()
