import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest
import report_records as records
from markdown_it import MarkdownIt
from report_records import HOSTILE, finding, run, solution

from harness import model, record
from harness.record import Agreement, Fault, Timing
from harness.report import junit, markdown, page
from harness.report.page import plots
from harness.report.text import one_line
from harness.report.wording import matrix


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids, self.text = [], [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self.ids += [value for name, value in attributes if name == "id"]

    def handle_data(self, data):
        self.text += data


def test_markdown_keeps_users_text_as_text():
    parsed = Parsed(MarkdownIt().enable(["table", "strikethrough"]).render(markdown.render(records.hostile())))
    assert not {"img", "script", "em", "s"} & set(parsed.tags) and parsed.tags.count("h1") == 1
    assert all(link.endswith((".in", ".ans")) for link in parsed.links)
    assert f"\n{one_line(HOSTILE)}\nWA*\n" in parsed.text, "a name is one whole cell"
    assert "**" not in parsed.text


def test_markdown_has_the_finding_and_the_coverage():
    text = markdown.render(records.built_in())
    for part in ("seed 7", "| astar_greedy | WA |", "```text\n3 1\nK.S", "17 of 1,200", "| uniform | 9,576 |"):
        assert part in text


def test_the_page_keeps_users_text_as_text():
    html = page.render(records.hostile())
    assert "img" not in Parsed(html).tags and "{{7*7}}" in Parsed(html).text
    assert html.replace("\n", "").isprintable()


def test_every_link_within_the_page_has_its_card():
    parsed = Parsed(page.render(records.folder()))
    anchors = {link[1:] for link in parsed.links if link.startswith("#")}
    assert len(anchors) == 42 and anchors <= set(parsed.ids) and len(set(parsed.ids)) == len(parsed.ids)


def test_megabytes_of_input_stay_out_of_the_formats():
    huge = run(solution("a", finding(input="1 " * 10**6, expected="2\n" * 10**6, actual="2\n" * 10**6 + "3")))
    assert all(len(form.render(huge)) < 50_000 for form in (page, markdown, junit))


@pytest.mark.parametrize(
    ("made", "counts"),
    [
        (records.wrong(), (1, 1, 0, 0)),
        (records.built_in(), (8, 0, 0, 0)),
        (records.no_reference(), (4, 1, 0, 3)),
        (records.hostile(), (4, 3, 1, 0)),
        (run(solution(passed=False), interrupted=True), (1, 0, 0, 1)),
        (run(solution(), fault=Fault("gen.py", "crashed")), (2, 0, 1, 1)),
        (run(solution("a", records.stray_key(), passed=False), strict=True), (1, 1, 0, 0)),
    ],
)
def test_junit_is_well_formed_and_fails_what_fails_the_run(made, counts):
    suite = ElementTree.fromstring(junit.render(made).encode()).find("testsuite")
    assert tuple(int(suite.get(key)) for key in ("tests", "failures", "errors", "skipped")) == counts
    assert suite.find("properties/property[@name='seed']").get("value") == "7"


def test_a_junit_failure_holds_the_input():
    assert "K.S" in ElementTree.fromstring(junit.render(records.wrong())).find(".//failure").text


def test_a_large_matrix_merges_only_solutions_seen_to_agree():
    assert [len(row.solutions) for row in matrix.build(records.folder()).rows] == [8, 8, 8, 8, 8, 58]
    never_compared = Agreement([*"abcdefghijklm"], [[0] * 13] * 13, [[0] * 13] * 13)
    assert len(matrix.build(run(agreement=never_compared)).rows) == 13


def test_a_plot_puts_the_limit_and_each_time_on_one_logarithmic_scale():
    timings = [Timing("a", 10, 0.002), Timing("a", 100, 0.02), Timing("b", 1000, 0.2), Timing("b", 0, 0, True)]
    plot = ElementTree.fromstring(plots.time_against_size(timings, 2, "cells"))
    heights = [
        float(y)
        for kind in ("dots", "limit")
        for y in re.findall(r" ([\d.]+)", plot.find(f"*[@class='{kind}']").get("d"))
    ]
    assert [heights[i] - heights[i + 1] for i in range(3)] == pytest.approx([47.5] * 3, abs=0.11)
    labelled = {text.text: float(text.get("y")) for text in plot.iter("text")}
    assert labelled["1 ms"] - labelled["10 ms"] == pytest.approx(47.5, abs=0.11)
    assert len(plot.findall("*[@class='outlier']")) == 1


def test_the_docs_name_every_key_of_the_record():
    docs = (Path(__file__).parents[2] / "docs" / "reports.md").read_text(encoding="utf-8")
    kinds = [kind for kind in vars(record).values() if isinstance(kind, type) and issubclass(kind, msgspec.Struct)]
    keys = {key for kind in [*kinds, model.Tile] for key in kind.__struct_fields__}
    assert {key for key in keys if f"`{key}`" not in docs} == set()
