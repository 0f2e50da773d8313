"""Which values are the edges of a graph, and what is promised of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.statements.layout.shape import Layout, Repeat, Row, Unreadable, Variable, walk
from harness.statements.notation import plus


@dataclass
class Graph:
    """Promises are gathered first, since the edges are known only by their bounds."""

    layout: Layout
    is_directed: bool
    promises: set[str] = field(default_factory=set)

    def promise(self, word: str) -> list[str]:
        if not self.could_be(word):
            raise Unreadable
        self.promises.add(word)
        return []

    def could_be(self, word: str) -> bool:
        return bool(self.edge_lists() or (word == "tree" and self._parent_lists()))

    def edge_lists(self) -> list[tuple[Variable, Variable]]:
        found = []
        for part in walk(self.layout.parts):
            if isinstance(part, Repeat) and not part.holds_cases and isinstance(row := part.body[0], Row):
                ends = row.items[:2]
                if len(ends) == 2 and not any(each.count or each.is_text for each in ends):
                    found.append((ends[0], ends[1]))
        return found

    def _parent_lists(self) -> list[Variable]:
        return [each for each in self.layout.variables if each.size.endswith("-1")]

    def rules(self, others: Sequence[str]) -> list[str]:
        """Raises Unreadable if the promises fit no list of edges, or several."""
        if not self.promises:
            return []
        has_tree_count = any(one.size.endswith("-1") for one, _ in self.edge_lists())
        if "tree" in self.promises or ("connected" in self.promises and has_tree_count and not self.is_directed):
            return self._trees(others)
        lists = [(ends, size) for ends in self.edge_lists() if (size := self._vertices(ends, others))]
        if not lists:
            raise Unreadable
        # Of several lists, the later ones are queries, unless they too are said to be edges.
        later = [each for each in lists[1:] if _is_said_to_be_edges(each[0][0])]
        if not later and len(lists) > 1 and lists[0][0][0].size == lists[1][0][0].size:
            raise Unreadable
        return [rule for ends, size in [lists[0], *later] for rule in self._promised(ends, size, others)]

    def _promised(self, ends: tuple[Variable, Variable], size: str, others: Sequence[str]) -> list[str]:
        words = sorted({word.replace("single", "simple") for word in self.promises} - {"loopless"})
        rules = [f"{ends[0].name} != {ends[1].name}"] if "loopless" in self.promises and "simple" not in words else []
        if self.is_directed and "connected" in words:
            raise Unreadable  # It may mean strongly connected.
        # One edge for a pair of vertices leaves no room for its opposite.
        words += ["directed"] if words and self.is_directed and "single" not in self.promises else []
        numbers = ", ".join(_from_one(each, others) for each in ends)
        return rules + [f"graph({size}, {numbers}, {', '.join(words)})"] * bool(words)

    def _trees(self, others: Sequence[str]) -> list[str]:
        rules = []
        for one, other in self.edge_lists():
            if re.search(r"-\d$", one.size) and self._vertices((one, other), others) in ("", plus(one.size, 1)):
                rules.append(f"tree({plus(one.size, 1)}, {_from_one(one, others)}, {_from_one(other, others)})")
        for each in self._parent_lists() if not rules else []:
            if any(re.search(rf"\b{each.name} <=? \(?index\(", rule) for rule in others):
                return []
            if each.first == 2:
                return [f"tree({plus(each.size, 1)}, {each.name}, index({each.name})+1)"]
        if not rules:
            raise Unreadable
        return rules

    def _vertices(self, ends: tuple[Variable, Variable], rules: Sequence[str]) -> str:
        """The single value that bounds both ends."""
        singles = {each.name for each in self.layout.variables if not each.size}
        for rule in rules:
            match = re.search(rf"\b{ends[1].name}\b.*<=? (\w+)(?:-1)?$", rule)
            if match and match[1] in singles:
                return match[1]
        return ""


def _is_said_to_be_edges(end: Variable) -> bool:
    text = end.source.text if end.source else ""
    return bool(re.search(r"\bedges?\b|\broads?\b", text)) and not re.search(r"quer|\badd|\bnew\b|remov|delet", text)


def _from_one(end: Variable, rules: Sequence[str]) -> str:
    is_from_zero = any(re.match(rf"0 <= .*\b{end.name}\b", rule) for rule in rules)
    return f"{end.name}+1" if is_from_zero else end.name
