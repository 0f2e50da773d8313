"""The report as one HTML page that needs no other file and no network."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import jinja2
from markupsafe import Markup

from harness.record import RunRecord
from harness.report.page import board, plots
from harness.report.text import excerpt, printable
from harness.report.wording import matrix, remarks, route, summary, tables, units
from harness.report.wording.sections import sections

_ASSETS = Path(__file__).parent
_LONGEST_COPY = 200_000
_MOST_COMPARED = 20


def render(record: RunRecord) -> str:
    environment = jinja2.Environment(
        autoescape=True, finalize=_visible, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    script = _asset("page.js")
    return environment.from_string(_asset("page.html")).render(
        record=record,
        sections=sections(record),
        matrix=matrix.build(record),
        comparison=_comparison(record),
        style=_asset("page.css"),
        script=script,
        script_hash=f"sha256-{b64encode(sha256(script.encode()).digest()).decode()}",
        longest_copy=_LONGEST_COPY,
        board=board,
        excerpt=excerpt,
        plots=plots,
        route=route,
        remarks=remarks,
        summary=summary,
        tables=tables,
        units=units,
    )


def _asset(name: str) -> Markup:
    return Markup((_ASSETS / name).read_text(encoding="utf-8"))


def _visible(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _comparison(record: RunRecord) -> Markup | None:
    """Every solution's times in one plot."""
    rows = {each.name: each.speed.timings for each in record.solutions if each.speed and each.speed.timings}
    if not 2 <= len(rows) <= _MOST_COMPARED:
        return None
    limits = {each.name: each.limits.seconds if each.limits else None for each in record.solutions if each.name in rows}
    return plots.time_by(rows, limits, "solution")
