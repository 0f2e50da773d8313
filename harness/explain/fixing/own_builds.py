"""Edits that no switch can choose, such as a global's type or size. Each try costs a build, so they are tried together.

Widening a type, enlarging an array and zeroing a local harm nothing. So if all the edits of such a kind together do
not mend the failure, none of them does; and if they do, halving finds the few that matter.
"""

import re
import time
from collections.abc import Callable, Iterator, Sequence

from harness.explain.edits import Change, Edit, Source
from harness.explain.edits.combined import together
from harness.explain.fixing.tallies import Tally

HARMLESS_KINDS = ("wider type", "larger", "initial value")
_MOST_ALONE = 4

Attempt = Callable[[Edit], Tally | None]
"""Builds an edit and runs it on the failure. None if it does not compile."""


def try_together(
    source: Source, edits: Sequence[Edit], clue: str, attempt: Attempt, deadline: float
) -> Iterator[Tally]:
    """`clue` is the text of the evidence so far. Edits of what it names come first, and so does their kind."""
    lines = source.text.split("\n")
    named = set(re.findall(r"[A-Za-z_]\w*", clue))

    def is_named(edit: Edit) -> bool:
        return not named.isdisjoint(re.findall(r"[A-Za-z_]\w*(?= *[\[=,;\d])", lines[edit.line - 1]))

    for edit in list(filter(is_named, edits)):  # The size of `a[N]` is better changed where N is set.
        named.update(re.findall(r"\[(\w+)", lines[edit.line - 1]))
    kinds = HARMLESS_KINDS[::-1] if "before it is set" in clue else HARMLESS_KINDS
    for kind in sorted(kinds, key=lambda kind: kind != "larger" or not re.search(r"bounds|buffer|Index", clue)):
        group = sorted(_one_for_each_place(source, edits, kind), key=lambda edit: (not is_named(edit), edit.rarity))
        if not group or time.monotonic() > deadline:
            continue
        best = attempt(together(group))
        # Wider types may not compile all at once: an index in Java, or one side of `max` in C++.
        for edit in group[:_MOST_ALONE] if best is None and len(group) > 1 else ():
            if time.monotonic() < deadline and not (best and best.mends):
                group, best = [edit], attempt(edit)
        if best is None or not best.mends:
            continue
        # Each part in turn is left out if the rest mends without it, and the parts get ever smaller.
        width = len(group) // 2
        while width and time.monotonic() < deadline:
            for start in reversed(range(0, len(group), width)):
                rest = group[:start] + group[start + width :]
                if rest and time.monotonic() < deadline and (smaller := attempt(together(rest))) and smaller.mends:
                    group, best = rest, smaller
            width = min(width // 2, len(group) // 2)
        yield best


def _one_for_each_place(source: Source, edits: Sequence[Edit], kind: str) -> list[Edit]:
    """Of a size, the tenfold, since a dropped digit is a common slip. A bound in a function is no harmless edit."""
    chosen: dict[Change, Edit] = {}
    for edit in edits:
        place = edit.changes[0]._replace(text="")
        if edit.kind == kind and (place not in chosen or chosen[place].rarity < edit.rarity < 3):
            chosen[place] = edit
    return list(chosen.values())
