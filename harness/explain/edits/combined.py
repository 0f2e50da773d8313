"""Several edits as one, for a slip that stands in several places."""

from collections.abc import Hashable, Sequence

from harness.explain.edits.source import Edit, Source
from harness.explain.edits.statements import PRINTS


def together(edits: Sequence[Edit]) -> Edit:
    """Edits of one kind, which do not overlap unless they agree."""
    changes = dict.fromkeys(change for edit in edits for change in edit.changes)
    return Edit(edits[0].kind, edits[0].line, tuple(changes), edits[0].rarity + (len(edits) > 1) / 2)


def repeated(source: Source, edits: Sequence[Edit]) -> list[Edit]:
    """The same change of a word or a debug print everywhere, or of a variable throughout a line."""
    alike: dict[Hashable, dict[int, Edit]] = {}
    for edit in edits:
        old, new = source.between(edit.start, edit.stop), edit.changes[0].text
        keys: list[Hashable] = []
        if edit.kind in ("string", "deletion") and edit.rarity < 2:
            keys.append((old, new))
        if (
            edit.kind == "string"
            and old.lower() == new.lower()
            and new.strip("\"'").removesuffix("\\n") in source.words
        ):
            keys.append("as the answers spell it")
        if edit.kind in ("variable", "counterpart") and new.isidentifier():
            keys.append((old, new, edit.line))
        for key in keys:
            alike.setdefault(key, {})[edit.start] = edit
    return [together(list(group.values())) for group in alike.values() if len(group) > 1]


def debug_prints(source: Source, edits: Sequence[Edit]) -> list[Edit]:
    """Two prints in a row are deleted, or all before some print, since the last are the likeliest to be meant."""
    prints = [
        edit for edit in edits if edit.kind == "deletion" and PRINTS.search(source.between(edit.start, edit.stop))
    ]
    groups = [prints[:stop] for stop in range(len(prints) - 1, 2, -1)]
    groups += [prints[start : start + 2] for start in range(len(prints) - 1)]
    return list(map(together, groups))
