"""Building many edits into one program, less those that do not compile."""

import re
import time
from collections.abc import Sequence
from typing import NamedTuple

from harness.execution import Program
from harness.execution.build.compilation import printable
from harness.execution.build.drafts import Drafts
from harness.explain.edits import Edit, Source
from harness.explain.fixing.sites import Site, function_of, site_of, steps_of
from harness.explain.fixing.weaving import Woven, weave, weave_python

_MOST_ROUNDS = 5
_FLOW_KINDS = {"deletion", "order", "keyword", "missing jump", "reset", "wider type"}

Sites = dict[Site, list[Edit]]


class Shared(NamedTuple):
    program: Program
    edits: list[Edit]
    """Edit 1 comes first."""


def can_share(source: Source, edit: Edit) -> bool:
    return source.is_python or site_of(source, edit) is not None


def build_shared(
    drafts: Drafts, source: Source, edits: Sequence[Edit], variant: str, name: str, deadline: float
) -> Shared | None:
    """`name` is the file's, as the compiler's messages give it."""
    sites: Sites = {} if source.is_python else {site: [] for site in steps_of(source)}
    for edit in () if source.is_python else edits:
        if site := site_of(source, edit):
            sites.setdefault(site, []).append(edit)
    for _ in range(_MOST_ROUNDS):
        if time.monotonic() > deadline:
            break
        woven = weave_python(source, edits) if source.is_python else weave(source, sites)
        program, messages = drafts.draft(woven.text, variant)
        if program:
            return Shared(program, woven.edits)
        if (fewer := _without_errors(source, sites, _blamed(woven, messages, name))) == sites:
            break
        sites = fewer
    return None


def _blamed(woven: Woven, messages: str, name: str) -> set[Edit | int]:
    """An error inside a template or a macro is put down to the line that used it."""
    # One bad copy in `int lo = ..., hi;` leaves `hi` undeclared for every edit that follows.
    if " error: " in (firsthand := re.sub(r".* error: .\w+. was not declared in this scope.*\n", "", messages)):
        messages = firsthand
    place = rf"(?m)^(?:\./)?(?:{re.escape(printable(name))}|\S+\.java):(\d+):(?:\d+:)?"
    lines = re.findall(rf"{place} +(?:error|required from|note: in (?:expansion|instantiation))", messages)
    blamed = {woven.owners[int(line) - 1] for line in lines if int(line) <= len(woven.owners)}
    for missing in re.findall(r"undefined reference to .(\w+)", messages):
        blamed.update(edit for edit in woven.edits if any(missing in change.text for change in edit.changes))
    return blamed


def _without_errors(source: Source, sites: Sites, blamed: set[Edit | int]) -> Sites:
    kept: Sites = {}
    for site, edits in sites.items():
        kept[site] = [edit for edit in edits if edit not in blamed]
    offsets = [offset for offset in blamed if isinstance(offset, int)]
    rows = {source.data.count(b"\n", 0, offset) for offset in offsets}
    for site in sites:
        if site.form == "value" and site.node.start_point[0] in rows:  # Its copies have no type in common.
            kept[site] = []
    # Beside a copy that does not compile, other errors may only follow from it.
    for offset in offsets if kept == sites else ():
        _spare(source, sites, kept, offset)
    return {site: edits for site, edits in kept.items() if edits or site.form != "value"}


def _spare(source: Source, sites: Sites, kept: Sites, offset: int) -> None:
    """For an error in the program's own text, such as a variable that some copy leaves unset.

    The edits of that function that change its flow go first, then the sites on that line, and last all of its sites.
    """
    function = function_of(source.root.descendant_for_byte_range(max(offset - 1, 0), offset) or source.root)
    inside = [site for site in kept if function_of(site.node) == function]

    def changes_flow(site: Site, edit: Edit) -> bool:
        return edit.kind in _FLOW_KINDS or (site.form == "statement" and edit.start == site.node.start_byte)

    if any(changes_flow(site, edit) for site in inside for edit in sites[site]):
        for site in inside:
            kept[site] = [edit for edit in kept[site] if not changes_flow(site, edit)]
        return
    row = source.data.count(b"\n", 0, offset)
    for site in [site for site in inside if site.node.start_point[0] == row] or inside:
        del kept[site]
