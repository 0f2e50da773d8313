"""Bounds that a statement gives without a formula: by what a value numbers, or by what each of its values means."""

import re
from collections.abc import Sequence

from harness.statements.document.sentences import Sentence
from harness.statements.draft import Draft
from harness.statements.layout.shape import Repeat, Variable, walk
from harness.statements.meaning.things import Things
from harness.statements.patterns import bare, compiled, sign

_VERTICES = ("vertices", "nodes", "cities", "towns", "junctions", "intersections", "crossroads", "stations", "islands")


def add_unstated_bounds(draft: Draft, things: Things, told: Sequence[Sentence], story: Sequence[Sentence]) -> None:
    is_from_zero = any(re.search(r"from ⟨0⟩|⟨0⟩-(?:based|indexed)", each.text) for each in [*told, *story])
    counts = _counts(draft)
    for each in draft.layout.variables:
        if each.name in counts and not any(
            re.search(rf"[<=] (?:\w+, )*{each.name}\b(?!\*)|\b{each.name} [>=]", rule) for rule in draft.rules
        ):
            draft.take([f"1 <= {each.name}"])
        if each.is_text or any(re.search(rf"\b{each.name}\b", rule) and "<" in rule for rule in draft.rules):
            continue
        if (values := _explained(each, told)) and values == set(draft.seen[each]):
            draft.take([f"{each.name} in {{{', '.join(sorted(values))}}}"])
        elif (count := _numbered_by(each, things, story)) and not is_from_zero:
            draft.take([f"1 <= {each.name} <= {count.name}"])


def doubt_coincidences(draft: Draft, told: Sequence[Sentence]) -> None:
    """A wrong layout fits the samples too if they have one case each, or only square tables."""
    counts = _counts(draft)
    unused = [each for each in draft.layout.variables if not each.size and each.name not in counts]
    first = draft.layout.variables[0]
    has_cases = any(re.search("multiple test cases|number of test cases", each.text) for each in told)
    if has_cases and first in unused and set(draft.seen[first]) == {"1"}:
        draft.doubt(f"`{first.name}` may be the number of cases.")
    for table in draft.layout.variables:
        if table.is_table and table.block and table.block.count == table.count:
            for each in unused:
                if not each.is_text and draft.allows([f"{each.name} = {table.count}"]):
                    draft.doubt(f"`{table.name}` is square in every sample, but `{each.name}` may be one of its sides.")


def doubt_other_bases(draft: Draft) -> None:
    """Binary digits in the samples pass for a decimal number."""
    for each, words in draft.seen.items():
        is_in_binary = each.source and re.search(r"binary (?:representation|notation|form)|in binary", each.source.text)
        if each.source and is_in_binary and not each.is_text and set("".join(words)) <= {"0", "1"}:
            draft.doubt(f"`{each.name}` may be written in binary", each.source.quote)


def _counts(draft: Draft) -> list[str]:
    counts = [each.count for each in draft.layout.variables]
    return counts + [part.count for part in walk(draft.layout.parts) if isinstance(part, Repeat)]


def _explained(variable: Variable, told: Sequence[Sentence]) -> set[str]:
    """As in "0 if the lamp is off, and 1 if it is on"."""
    values = set()
    for sentence in told:
        is_about_it = sentence is variable.source or re.search(rf"[⟨⟦]{re.escape(variable.base)}[_⟩=]", sentence.text)
        if is_about_it and sign("legend").search(sentence.text):
            for match in sign("explained_value").finditer(sentence.text):
                values.add(match["z"] or bare(match["a"] or match["b"]))
    return values if len(values) > 1 else set()


def _numbered_by(variable: Variable, things: Things, story: Sequence[Sentence]) -> Variable | None:
    """As in "the numbers of two towns", or "an edge connects vertex u and vertex v"."""
    name = rf"⟨{re.escape(variable.base)}(?:_[^⟩]*)?⟩"
    for sentence in [variable.source] if variable.source else story:
        for noun, count in things.items():
            said = rf"\b{noun} (?:⟨[^⟩]*⟩ and )?{name}(?!-)"
            if variable.source and (variable.size or variable.block is count.block):
                said += rf"|(?:indices|indexes|numbers) of (?:the |two )*{noun}\b" * bool(variable.size)
                said += "|{EDGES}(?: between| connect)" * (noun in _VERTICES and _is_an_end(variable))
            if count is not variable and compiled(said).search(sentence.text):
                return count
    return None


def _is_an_end(variable: Variable) -> bool:
    row = variable.block.body[0] if variable.block and variable.size and not variable.count else None
    return variable in getattr(row, "items", [])[:2]
