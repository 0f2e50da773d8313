"""Answers as if every map were impossible."""

import sys

for line in sys.stdin:
    if line[:1].isdigit() and " " in line and line.split() != ["0", "0"]:
        print("impossible")
