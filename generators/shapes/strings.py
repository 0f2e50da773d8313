"""Strings. Each function gives `length` of the letters, which come in the order in which to use them."""

from collections.abc import Callable
from random import Random

from .arrays import chosen_from

String = Callable[[Random, int, list[int]], list[int]]


def uniform(rng: Random, length: int, letters: list[int]) -> list[int]:
    return chosen_from(rng, length, letters)


def two_letters(rng: Random, length: int, letters: list[int]) -> list[int]:
    """Partial matches abound."""
    return chosen_from(rng, length, letters[:2])


def constant(rng: Random, length: int, letters: list[int]) -> list[int]:
    """Every substring matches, and is a palindrome."""
    return letters[:1] * length


def nearly_constant(rng: Random, length: int, letters: list[int]) -> list[int]:
    """A match fails as late as it can."""
    text = constant(rng, length, letters)
    if length:
        text[rng.choice([length - 1, length - 1, length // 2, 0])] = letters[:2][-1]
    return text


def periodic(rng: Random, length: int, letters: list[int]) -> list[int]:
    """Matches overlap."""
    period = letters[:2] + chosen_from(rng, rng.choice([0, 0, 1, 3]), letters)
    return (period * (length // len(period) + 1))[:length]


def palindrome(rng: Random, length: int, letters: list[int]) -> list[int]:
    half = uniform(rng, (length + 1) // 2, letters)
    return half + half[: length // 2][::-1]


def two_runs(rng: Random, length: int, letters: list[int]) -> list[int]:
    """With brackets, the deepest nesting."""
    first, second = sorted((letters * 2)[:2])
    return [first] * (length - length // 2) + [second] * (length // 2)


def fibonacci(rng: Random, length: int, letters: list[int]) -> list[int]:
    """The longest chains of borders."""
    shorter, longer = letters[:1], letters[:2]
    while len(longer) < length:
        shorter, longer = longer, longer + shorter
    return longer[:length]


def thue_morse(rng: Random, length: int, letters: list[int]) -> list[int]:
    """From 2,048 letters on, its halves collide in any polynomial hash modulo 2^64."""
    text, opposite = letters[:1], letters[:2][-1:]
    while len(text) < length:
        text, opposite = text + opposite, opposite + text
    return text[:length]


def pieced_from(words: list[list[int]]) -> String:
    """Words that a program looks for: whole, cut short at either end, and with stray letters between."""

    def string(rng: Random, length: int, letters: list[int]) -> list[int]:
        if (whole := [word for word in words if len(word) == length]) and rng.random() < 0.5:
            return list(rng.choice(whole))
        text: list[int] = []
        while len(text) < length:
            word = rng.choice(words)
            cut = rng.randrange(len(word))
            text += rng.choice([word, word, word, word[:cut], word[cut:], [word[cut]], [rng.choice(letters)]])
        return text[:length] if rng.random() < 0.5 else text[len(text) - length :]

    return string
