"""Holding a layout and its rules against the samples, by the spec's own reader."""

import re
from collections.abc import Sequence

from harness.inputs.spec.language.meaning import understand
from harness.inputs.spec.language.syntax import SpecError
from harness.inputs.spec.values.reading import read_input
from harness.inputs.spec.values.writing import spell
from harness.model import InvalidInput
from harness.statements.layout.shape import Layout, Repeat, Variable, lines_of, walk
from harness.statements.meaning.relations import character_class

INTEGER = re.compile(r"0|-?[1-9][0-9]*")
REAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.([0-9]+))?")
Seen = dict[Variable, list[str]]


def seen_in(layout: Layout, samples: Sequence[str]) -> Seen | None:
    """The words that the samples have for each variable, or None if they do not fit the layout."""
    counts = [each.count for each in layout.variables]
    counts += [part.count for part in walk(layout.parts) if isinstance(part, Repeat)]
    numbers = set(re.findall(r"(?<!len\()\b\w+", " ".join(counts)))
    anything = character_class({each for each in "0" + "".join(samples) if each.isprintable() and not each.isspace()})
    kinds = [f"{each.name} in {anything}" for each in layout.variables if each.name not in numbers]
    seen: Seen = {each: [] for each in layout.variables}
    try:
        spec = understand("\n".join([*lines_of(layout.parts), *kinds]))
        for sample in samples:
            table = read_input(spec, sample, check=False)
            for each in layout.variables:
                field = spec.fields[each.name]
                words = spell(field, table)
                if field.when and not field.is_array:
                    kinds_read = table.columns[field.when.selector]
                    words = [word for word, kind in zip(words, kinds_read, strict=True) if kind in field.when.codes]
                seen[each] += words
    except (SpecError, InvalidInput):
        return None
    return seen


def holds(lines: Sequence[str], samples: Sequence[str]) -> bool:
    """These lines are a spec, if perhaps without bounds, and every sample obeys it."""
    try:
        spec = understand("\n".join(lines))
        for sample in samples:
            read_input(spec, sample)
    except (SpecError, InvalidInput):
        return False
    return True


def kind_seen(variable: Variable, words: Sequence[str]) -> str | None:
    """The rule that makes it a string or a real, if its words need one."""
    if not variable.is_text:
        if all(map(INTEGER.fullmatch, words)):
            return None
        if all(map(REAL.fullmatch, words)):
            return f"decimals({variable.name}) <= {max(len(word.partition('.')[2]) for word in words)}"
    return f"{variable.name} in {character_class(set(''.join(words)) or {'a'})}"
