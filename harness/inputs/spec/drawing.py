"""An input as a picture: its values by name, and its tree, graph or grid."""

from harness.inputs.spec.model import Axis, Field, Spec
from harness.inputs.spec.values.evaluation import frame_of, grouped
from harness.inputs.spec.values.table import Table
from harness.inputs.spec.values.writing import spell
from harness.model import Network, Picture, Tile

_MOST_SHOWN = 40
_MOST_VERTICES, _MOST_EDGES, _LONGEST_SIDE = 60, 200, 100


def draw(spec: Spec, table: Table) -> Picture:
    """Of several cases it shows the last, which is the one that fails once the input is shrunk."""
    cases = max((table.height(axis) for axis in spec.case_axes), default=1)
    rows, grid = _grid(spec, table)
    # Each case of a finding is drawn as an input of its own, where their count would read 1.
    hidden = [grid, *(size for size, axes in spec.sizes.items() if set(axes) & set(spec.case_axes))]
    values = []
    for each in spec.fields.values():
        if each.name.isidentifier() and each not in hidden and (words := _last_case(spec, table, each)):
            more = f" ... ({len(words):,} values)" if len(words) > _MOST_SHOWN else ""
            values.append((each.name, " ".join(word[: 4 * _MOST_SHOWN] for word in words[:_MOST_SHOWN]) + more))
    legend = {"#": Tile("wall", "shaded")} if any("#" in row for row in rows) else {}
    caption = f"The last of {cases:,} cases." if cases > 1 else ""
    return Picture(rows, legend, caption=caption, values=values, network=_network(spec, table))


def _last_rows(spec: Spec, table: Table, axis: Axis) -> range:
    spans = table.spans(axis, spec.case_of(axis))
    return spans[-1] if spans else range(0)


def _last_case(spec: Spec, table: Table, each: Field) -> list[str]:
    """A dash stands for a line that lacks the name, so that the values of one line stay under each other."""
    axis, words = each.length.axis if each.length else each.axis, spell(each, table)
    rows = _last_rows(spec, table, axis)
    present = set(table.present(axis, rows, [each.when] if each.when else []))
    if not present:
        return []
    shown = [(words[row] or '""') if row in present else "-" for row in rows]
    if len(axis.below(spec.case_of(axis))) > 1:
        for span in table.spans(axis, axis.path[-2]):
            if span and rows.start < span.start < rows.stop:
                shown[span.start - rows.start] = "| " + shown[span.start - rows.start]
    return shown


def _grid(spec: Spec, table: Table) -> tuple[list[str], Field | None]:
    """The first rectangle of single characters."""
    for each in spec.fields.values():
        if not spec.is_rectangle(each) or each.decimals:
            continue
        outer = each.axis.path[-2]
        spans = [table.spans(each.axis, outer)[row] for row in _last_rows(spec, table, outer)[: _LONGEST_SIDE + 1]]
        if len(set(map(len, spans))) != 1 or not 0 < len(spans[0]) <= _LONGEST_SIDE or len(spans) > _LONGEST_SIDE:
            continue
        rows = ["".join(map(str, each.decode(table.columns[each][span.start : span.stop]))) for span in spans]
        if all(len(row) == len(spans[0]) for row in rows):
            return rows, each
    return [], None


def _network(spec: Spec, table: Table) -> Network | None:
    for graph in spec.graphs:
        assert graph.over is not None
        orders, axis = frame_of(table, graph).each(graph.parts[0]), graph.over[1]
        if not orders or not 0 < orders[-1] <= _MOST_VERTICES:
            continue
        span = table.spans(axis, graph.axis)[-1]
        if len(span) > _MOST_EDGES:
            continue
        tails, heads = grouped(graph, table, graph.parts[1:])[-1]
        named = next((part for part in graph.parts[1:] if any(term.field for term in part.walk())), graph.parts[1])
        ends = graph.parts[1].fields | graph.parts[2].fields
        # Vertices are labelled as the input has them, which may be from 0.
        first = 0 if named.operation == "+" and any(part.field for part in named.parts) else 1
        columns = []
        for each in spec.fields.values():
            if each.axis is axis and each not in ends and each not in spec.sizes and len(tails) == len(span):
                columns.append(spell(each, table)[span.start : span.stop])
        labels = [" ".join(column[place] for column in columns) for place in range(len(tails))]
        edges = [(tail - 1, head - 1, label) for tail, head, label in zip(tails, heads, labels, strict=True)]
        vertices = [str(first + vertex) for vertex in range(orders[-1])]
        return Network(vertices, edges, graph.value.directed, graph.value.is_tree)
    return None
