"""Strict input validator of HDU 5025: exits with 42 for an input in exactly the clean form, and with 43 otherwise."""

import re
import sys

MAX_CASES = 50


def objection(text: str) -> str:
    """The first rule that the input breaks, or ""."""
    *lines, rest = text.split("\n")
    if rest or not lines:
        return "the input must end with a newline"
    at = cases = 0
    while at == len(lines) or lines[at] != "0 0":
        if at == len(lines) or not re.fullmatch(r"([2-9]|[1-9][0-9]|100) [0-9]", lines[at]):
            return f"line {at + 1}: expected N from 2 to 100 and M from 0 to 9, or 0 0"
        side, keys = map(int, lines[at].split())
        symbols = ".#KTS" + "123456789"[:keys]
        for row in range(at + 1, at + 1 + side):
            if row == len(lines) or len(lines[row]) != side or not set(lines[row]) <= set(symbols):
                return f"line {row + 1}: expected {side} characters out of {symbols}"
        cells = "".join(lines[at + 1 : at + 1 + side])
        if cells.count("K") != 1 or cells.count("T") != 1 or cells.count("S") > 5:
            return f"line {at + 1}: the map must have one K, one T and at most five S"
        at += 1 + side
        cases += 1
    if not 1 <= cases <= MAX_CASES:
        return f"the input must hold from 1 to {MAX_CASES} cases"
    return "" if at + 1 == len(lines) else f"line {at + 2}: nothing may follow 0 0"


if __name__ == "__main__":
    if reason := objection(sys.stdin.buffer.read().decode("latin-1")):
        print(reason, file=sys.stderr)
    sys.exit(43 if reason else 42)
