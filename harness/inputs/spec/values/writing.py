"""From columns to the text of an input."""

from collections.abc import Sequence

from msgspec import json

from harness.inputs.spec.model import Axis, Block, Field, Item, Line, Spec
from harness.inputs.spec.values.table import Table
from harness.model import InvalidInput


def write_each(spec: Spec, table: Table) -> list[str]:
    """Raises InvalidInput if a case would be taken for the closing line."""
    return _body(spec.layout, spec.root, table)


def spell(each: Field, table: Table) -> list[str]:
    """Each of its values as it is written."""
    codes = table.columns[each]
    if each.length:
        return table.strings(each)
    if each.decimals:
        return [_real(code, *each.decimals) for code in codes]
    return list(map(str, each.decode(codes)))


def _real(code: int, fewest: int, most: int) -> str:
    whole, part = divmod(abs(code), 10**most)
    decimals = f"{part:0{most}}".rstrip("0").ljust(fewest, "0")
    return f"{'-' * (code < 0)}{whole}.{decimals}".removesuffix(".")


def _body(body: list[Line | Block], axis: Axis, table: Table) -> list[str]:
    """The text of each pass."""
    parts = [_line(node, axis, table) if isinstance(node, Line) else _block(node, axis, table) for node in body]
    return parts[0] if len(parts) == 1 else list(map("".join, zip(*parts, strict=True)))


def _block(block: Block, outer: Axis, table: Table) -> list[str]:
    passes, closer = _body(block.body, block.axis, table), " ".join(block.closer) + "\n" if block.closer else ""
    if block.count and any(text.lstrip().startswith(closer) if closer else not text.strip() for text in passes):
        raise InvalidInput("a case would be taken for the end of the input")
    return ["".join(passes[span.start : span.stop]) + closer for span in table.spans(block.axis, outer)]


def _line(line: Line, axis: Axis, table: Table) -> list[str]:
    if line.branches == [[]]:
        return ["\n"] * table.height(axis)
    if line.selector is None:
        return _branch(line.branches[0], axis, table)
    choices = []
    for word, items in zip(line.selector.members, line.branches, strict=True):
        choices.append(_branch([Item(str(word)), *items], axis, table))
    return [choices[code][row] for row, code in enumerate(table.columns[line.selector])]


def _branch(items: list[Item], axis: Axis, table: Table) -> list[str]:
    columns: list[list[str] | list[int]] = []
    for literal, each, array in items:
        if each is None:
            columns.append([literal] * table.height(axis))
        elif array and each.is_integer:
            columns.append(
                _lines_of([table.columns[each][span.start : span.stop] for span in table.spans(array, axis)])
            )
        elif array:
            words = spell(each, table)
            columns.append([" ".join(words[span.start : span.stop]) for span in table.spans(array, axis)])
        else:
            columns.append(table.columns[each] if each.is_integer else spell(each, table))
    rows = zip(*columns, strict=True)
    if all(each and each.is_integer and not array for _, each, array in items):
        return _lines_of(list(rows), "\n")
    if any("" in column for column in columns if column and isinstance(column[0], str)):
        return [" ".join(str(word) for word in row if word != "") + "\n" for row in rows]
    return list(map((" ".join(["%s"] * len(items)) + "\n").__mod__, rows))


def _lines_of(rows: Sequence[Sequence[int | str]], end: str = "") -> list[str]:
    """Of integers only. A JSON encoder spells them ten times as fast as `str` does."""
    text = json.encode(rows).decode()[2:-2].replace("],[", end + "|").replace(",", " ")
    return (text + end).split("|") if rows else []
