"""The report as one HTML page that needs no other file and no network."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

import jinja2
from markupsafe import Markup

from harness.files import as_unicode
from harness.record import RunRecord
from harness.report import attachments
from harness.report.page import board, network, plots
from harness.report.text import excerpt, printable
from harness.report.wording import units
from harness.report.wording.findings import route
from harness.report.wording.runs import failures, ladder, matrix, remarks, scores, slow_cases, summary, tables


@cache
def template() -> jinja2.Template:
    """Compiling it costs far more than filling it in."""
    environment = jinja2.Environment(
        autoescape=True, finalize=_visible, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(_asset("page.html"))


def render(record: RunRecord) -> str:
    script = _asset("page.js")
    return template().render(
        record=record,
        matrix=matrix.build(record),
        plot=plots.time_against_size(record),
        style=_asset("page.css"),
        script=script,
        script_hash=f"sha256-{b64encode(sha256(script.encode()).digest()).decode()}",
        can_copy=_can_copy,
        attachments=attachments,
        board=board,
        network=network,
        excerpt=excerpt,
        failures=failures,
        ladder=ladder,
        slow_cases=slow_cases,
        route=route,
        remarks=remarks,
        scores=scores,
        summary=summary,
        tables=tables,
        units=units,
    )


def _asset(name: str) -> Markup:
    return Markup(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def _visible(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _can_copy(text: str) -> bool:
    """A clipboard holds only Unicode, and a large input would swell the page."""
    return len(text) <= 200_000 and as_unicode(text) == text
