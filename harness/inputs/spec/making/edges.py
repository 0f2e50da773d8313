"""Making edges keep a graph's promises, and putting them into the columns of its ends."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, permutations
from random import Random
from typing import NamedTuple

from harness.inputs.spec.model import Axis, Field, Promises, Rule, Spec, Term
from harness.inputs.spec.values.evaluation import offenders, rule_frame
from harness.inputs.spec.values.graphs import Components, keeps_promises
from harness.inputs.spec.values.table import Table

Edges = tuple[list[int], list[int]]
"""Tails and heads, on vertices from 1."""


def complete(promises: Promises, order: int, count: int, wished: Edges, rng: Random) -> Edges:
    """`count` edges, or fewer if there cannot be so many. A wished edge that is allowed keeps its place."""
    if promises.connected and not promises.is_tree and count >= order:
        kept = [ends[:count] for ends in wished]
        # Replacing loops and repeats disconnects nothing, so a connected wish spares following the components.
        if len(kept[0]) == len(kept[1]) and keeps_promises(Promises(connected=True), order, *kept):
            promises = promises._replace(connected=False)
    components, seen = Components(), set[tuple[int, int]]()
    is_forest = promises.acyclic and not promises.directed
    spare = count - (order - 1) if promises.connected else count
    """How many more edges may fail to join two components."""

    def admit(tail: int, head: int) -> bool:
        nonlocal spare
        pair = (tail, head) if promises.directed or tail < head else (head, tail)
        if not (0 < tail <= order and 0 < head <= order) or (tail == head and (promises.simple or promises.acyclic)):
            return False
        if promises.simple and pair in seen:
            return False
        if (promises.connected or is_forest) and not components.join(tail, head):
            if is_forest or spare <= 0:
                return False
            spare -= 1
        seen.add(pair)
        return True

    tails, heads = (ends[:count] + [0] * (count - len(ends)) for ends in wished)
    gaps = [place for place, allowed in enumerate(map(admit, tails, heads)) if not allowed]
    offers = _offers(promises, order, count, components, rng)
    for place in gaps:
        for tails[place], heads[place] in offers:
            if admit(tails[place], heads[place]):
                break
        else:
            return [], []
    return tails, heads


def _offers(
    promises: Promises, order: int, count: int, components: Components, rng: Random
) -> Iterator[tuple[int, int]]:
    """First the edges that connect the graph, then random ones, and in a dense graph all that there are."""
    if promises.connected:
        for vertex in range(2, order + 1):
            if components.find(vertex - 1) != components.find(vertex):
                yield vertex - 1, vertex
    is_dense = promises.simple and order**2 < 8 * count
    for _ in range(0 if is_dense or order < 1 else 20 * count + 100):
        tail, head = 1 + int(rng.random() * order), 1 + int(rng.random() * order)
        yield (head, tail) if promises.acyclic and head < tail else (tail, head)
    if is_dense:
        pairs = list(
            (permutations if promises.directed and not promises.acyclic else combinations)(range(1, order + 1), 2)
        )
        rng.shuffle(pairs)
        yield from pairs


class End(NamedTuple):
    """A vertex is this name plus the offset or, with no name, the edge's position plus the offset."""

    field: Field | None
    offset: int

    @staticmethod
    def of(term: Term) -> "End | None":
        if term.operation == "index" or (term.field and term.field.is_integer):
            return End(term.field, 0)
        if term.operation in ("+", "-"):
            for inner, shift in (term.parts, term.parts[::-1])[: 1 + (term.operation == "+")]:
                if isinstance(shift.value, int) and (end := End.of(inner)):
                    return End(end.field, end.offset + (shift.value if term.operation == "+" else -shift.value))
        return None

    def vertices(self, columns: Mapping[Field, list[int]], span: range) -> list[int]:
        codes = columns[self.field][span.start : span.stop] if self.field else range(1, len(span) + 1)
        return [code + self.offset for code in codes]


@dataclass
class Wiring:
    """How a graph's edges stand in the input."""

    graph: Term
    axis: Axis
    ends: tuple[End, End]
    others: list[Rule]
    """The rules on its ends alone, such as u < v."""

    @staticmethod
    def of(graph: Term, spec: Spec) -> "Wiring | None":
        """None for edges that are too indirect to construct, which are left to chance."""
        assert graph.over is not None
        axis, (tail, head) = graph.over[1], map(End.of, graph.parts[1:])
        if tail is None or head is None or tail.field is head.field:
            return None
        if any(part.axis is not axis or part.whens for part in graph.parts[1:]):
            return None
        if not (tail.field and head.field) and not graph.value.is_tree:
            return None
        ends = graph.parts[1].fields | graph.parts[2].fields
        others = []
        for rule in spec.rules:
            is_between_ends = all(part.fields and part.fields <= ends for part in rule.condition.parts)
            if rule.condition.axis is axis and rule.condition.parts and is_between_ends:
                others.append(rule)
        return Wiring(graph, axis, (tail, head), others)

    @property
    def fields(self) -> list[Field]:
        return [end.field for end in self.ends if end.field]

    def edges(self, columns: Mapping[Field, list[int]], span: range) -> Edges:
        return self.ends[0].vertices(columns, span), self.ends[1].vertices(columns, span)

    def store(self, table: Table, graphs: Sequence[tuple[int, Edges]]) -> None:
        """In the first way of writing them that keeps the other rules."""
        write = self._as_pairs if len(self.fields) == 2 else self._as_parents
        for way in range(3):
            written = [write(order, edges, way) for order, edges in graphs]
            for side, (each, offset) in enumerate(self.ends):
                if each:
                    vertices = chain.from_iterable(edges[side] for edges in written)
                    table.columns[each] = [vertex - offset for vertex in vertices] if offset else list(vertices)
            if not any(offenders(rule, rule_frame(table, rule)) for rule in self.others):
                return

    def _as_pairs(self, order: int, edges: Edges, way: int) -> Edges:
        """As they are, the lesser end first, or the greater."""
        if way == 0:
            return edges
        lesser, greater = list(map(min, *edges)), list(map(max, *edges))
        return (lesser, greater) if way == 1 else (greater, lesser)

    def _as_parents(self, order: int, edges: Edges, way: int) -> Edges:
        """With the labels as they are, or renumbered so that parents come before their children, or after."""
        child_side = int(self.ends[0].field is not None)
        children = self.ends[child_side].vertices({}, range(len(edges[0])))
        if way == 0 and edges[child_side] == children:
            return edges
        parents = parents_from(order if children[:1] == [1] else 1, edges)
        if way:
            labels = dict(zip(parents, range(1, order + 1) if way == 1 else range(order, 0, -1), strict=False))
            parents = {labels[vertex]: labels.get(parent, 0) for vertex, parent in parents.items()}
        column = [parents.get(child, 0) for child in children]
        return column, column


def parents_from(root: int, edges: Edges) -> dict[int, int]:
    """In breadth-first order. The root's parent is 0."""
    neighbours = defaultdict(list)
    for tail, head in zip(*edges, strict=True):
        neighbours[tail].append(head)
        neighbours[head].append(tail)
    parents, queue = {root: 0}, [root]
    for vertex in queue:
        for other in neighbours[vertex]:
            if other not in parents:
                parents[other] = vertex
                queue.append(other)
    return parents
