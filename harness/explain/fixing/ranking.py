"""Ranking lines by what their edits do.

An edit of the faulty line tends to mend many failing cases and to break no passing one, even where it is not the true
fix. An edit elsewhere mends a case only by chance, and then breaks others. So a line is as suspect as its best edit.
Coverage, and how much there is on a line to get wrong, only part lines that are otherwise alike. So does a line's job:
in real fixes, one that prints is at fault ten times as often as one that reads.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from harness.explain.edits import Edit, Source
from harness.explain.edits.source import line_of
from harness.explain.edits.statements import PRINTS
from harness.explain.edits.variables import NUMBER, variables_of
from harness.explain.fixing.coverage import Coverage
from harness.explain.fixing.diagnosis import Suspect
from harness.explain.fixing.own_builds import HARMLESS_KINDS
from harness.explain.fixing.tallies import Tally

MOST_RANKED = 5
_INHERITED = 0.6
_READS = re.compile(r"^(?!.*\b(?:for ?\(|if|while|print)).*(?:\binput\(|\bread\w*\(|\bscanf|\bcin ?>>|\.next\w*\()")


def with_reading_trusted(source: Source, edits: Sequence[Edit]) -> list[Edit]:
    """A line that reads the input is seldom at fault, though `n = int(input()) + 1` can make up for any bound."""
    reading = {number for number, line in enumerate(source.text.split("\n"), 1) if _READS.search(line)}
    weighed = []
    for edit in edits:
        if source.data.endswith((b".tie(", b"sync_with_stdio("), 0, edit.start):
            continue
        is_doubtful = edit.line in reading and edit.kind not in HARMLESS_KINDS
        weighed.append(replace(edit, rarity=edit.rarity + 1.5) if is_doubtful else edit)
    return weighed


def merit(tally: Tally) -> float:
    """From 0 to 1. A share counts for less while it rests on few runs, and so does a far-fetched edit."""
    mended = tally.mends / (len(tally.on_failing) + 1)
    kept = (sum(tally.on_passing) + 1) / (len(tally.on_passing) + 2)
    return mended * kept**2 * (1.1 - tally.edit.rarity / 10)


def rank(
    source: Source, tallies: Sequence[Tally], coverage: Coverage, blamed: Sequence[int], is_misshapen: bool
) -> list[Suspect]:
    """`blamed` are the lines that other evidence names. A line with no evidence at all is left out.

    An output `is_misshapen` if it has too many words, or too few.
    """
    best: dict[int, Tally] = {}
    for tally in sorted(tallies, key=merit):
        if tally.mends:
            best[tally.edit.line] = tally
    scores = {line: merit(tally) for line, tally in best.items()}
    edits = Counter(tally.edit.line for tally in tallies)
    for line, suspicion in coverage.suspicion.items():
        scores[line] = scores.get(line, 0) + suspicion / 8 + math.log1p(edits[line]) / 50
    for line, text in enumerate(source.text.split("\n"), 1):
        if line in scores and PRINTS.search(text):
            scores[line] += 0.14 if is_misshapen else 0.04
        elif line in scores and _READS.search(text):
            scores[line] /= 2
    for place, line in enumerate(blamed):
        scores[line] = scores.get(line, 0) + 0.5 / (place + 1)
    for line in sorted(scores, key=lambda line: -scores[line])[:3]:
        for origin in _origins(source, line) - best.keys():
            scores[origin] = max(scores.get(origin, 0), _INHERITED * scores[line])
    suspects = []
    for line in sorted(scores, key=lambda line: -scores[line])[:MOST_RANKED]:
        if each := best.get(line):
            suspects.append(Suspect(line, each.mends, len(each.on_failing), len(each.on_passing), each.breaks))
        else:
            suspects.append(Suspect(line))
    return suspects


def _origins(source: Source, line: int) -> set[int]:
    """Where the constants and tables that a line uses are set. Few edits of those can share a build."""
    variables, origins = variables_of(source), set()
    for used in (variables.named_by(node) for node in source.nodes if line_of(node) == line):
        is_table = used and used.sort != NUMBER and re.search(r"[\[{(]-?\d+ *,", source.of(used.value))
        if used and (used.is_constant or is_table):
            origins.add(line_of(used.node))
    return origins
