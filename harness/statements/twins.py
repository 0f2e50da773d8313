"""Values that are given "in the same format" as earlier ones, and so have their rules."""

import re
from collections.abc import Sequence

from harness.statements.layout.shape import Layout
from harness.statements.meaning.facts import Facts

_OF_ALL_VALUES = re.compile(r"\b(?:distinct|sum|total|count|min|max)\(")


def share_rules(layout: Layout, facts: Sequence[Facts]) -> None:
    """A later sentence may be about both, and what it says of all their values together cannot be shared."""
    order = [each.sentence for each in facts]
    for source in {each.source for each in layout.variables if each.like}:
        twins = {each.like.name: each.name for each in layout.variables if each.like and each.source is source}
        for each in facts:
            is_later = source in order and order.index(each.sentence) >= order.index(source)
            names = twins | {new: old for old, new in twins.items()} if is_later else twins
            for rule in list(each.rules):
                shared = re.sub(r'\[[^\]]*\]|"[^"]*"|\w+', lambda word: names.get(word[0], word[0]), rule)  # noqa: B023
                if shared != rule:
                    each.rules.append(shared)
                    each.is_understood &= not (is_later and _OF_ALL_VALUES.search(rule))
            each.is_understood &= not each.promises
