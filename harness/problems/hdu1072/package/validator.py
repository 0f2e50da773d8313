"""Strict input validator of HDU 1072: exits with 42 for an input in exactly the clean form, and with 43 otherwise."""

import re
import sys

MAX_CASES = 50


def objection(text: str) -> str:
    """The first rule that the input breaks, or ""."""
    *lines, rest = text.split("\n")
    if rest or not lines:
        return "the input must end with a newline"
    if not re.fullmatch(r"[1-9][0-9]?", lines[0]) or int(lines[0]) > MAX_CASES:
        return f"line 1: expected the number of cases, from 1 to {MAX_CASES}"
    at = 1
    for _ in range(int(lines[0])):
        if at == len(lines) or not re.fullmatch(r"[1-8] [1-8]", lines[at]):
            return f"line {at + 1}: expected N and M, each from 1 to 8"
        height, width = map(int, lines[at].split())
        for row in range(at + 1, at + 1 + height):
            if row == len(lines) or not re.fullmatch(" ".join(["[0-4]"] * width), lines[row]):
                return f"line {row + 1}: expected {width} numbers from 0 to 4, with single spaces between"
        cells = "".join(lines[at + 1 : at + 1 + height])
        if cells.count("2") != 1 or cells.count("3") != 1:
            return f"line {at + 1}: the grid must have one start and one exit"
        at += 1 + height
    return "" if at == len(lines) else f"line {at + 1}: nothing may follow the last case"


if __name__ == "__main__":
    if reason := objection(sys.stdin.buffer.read().decode("latin-1")):
        print(reason, file=sys.stderr)
    sys.exit(43 if reason else 42)
