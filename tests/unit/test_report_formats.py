import io
import math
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
from harness.record import Agreement, Fault, Ladder, Rung
from harness.report import junit, markdown, page, store, terminal
from harness.report.page import board, plots
from harness.report.text import one_line
from harness.report.wording.runs import ladder, matrix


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
    assert f"\n{one_line(HOSTILE)}\nWA\n" in parsed.text, "a name is one whole cell"
    assert "**" not in parsed.text


def test_markdown_has_the_finding_and_the_coverage():
    text = markdown.render(records.built_in())
    for part in (
        "seed 7",
        "| astar_greedy | WA |",
        "```text\n3 1\nK.S",
        "17 of 1,200",
        "| uniform | 9,576 |",
        "| 75 ms | &gt; 0.5 s |",
        "(timed-12-open_many_keys.in)",
    ):
        assert part in text


def test_the_page_keeps_users_text_as_text():
    html = page.render(records.hostile())
    assert "img" not in Parsed(html).tags and "{{7*7}}" in Parsed(html).text
    assert html.replace("\n", "").isprintable()


@pytest.mark.parametrize("make", [records.folder, records.built_in, records.classroom, records.hostile])
def test_every_link_leads_to_a_card_or_a_file(make, tmp_path):
    folder = store.save(make(), tmp_path)
    parsed = Parsed((folder / store.PAGE).read_text(encoding="utf-8"))
    targets = {f"#{name}" for name in parsed.ids} | {file.name for file in folder.iterdir()} | {"data:,"}
    assert set(parsed.links) <= targets and len(set(parsed.ids)) == len(parsed.ids)
    assert len(set(parsed.links)) > len(make().solutions)


def everywhere(made):
    """The run's words in each format."""
    stream = io.StringIO()
    terminal.show(made, None, stream)
    tree = ElementTree.fromstring(junit.render(made))
    in_junit = [*tree.itertext(), *(value for node in tree.iter() for value in node.attrib.values())]
    in_markdown = Parsed(MarkdownIt().render(markdown.render(made))).text
    texts = [stream.getvalue(), Parsed(page.render(made)).text, in_markdown, " ".join(in_junit)]
    return [" ".join(text.split()) for text in texts]


@pytest.mark.parametrize(
    ("made", "said", "unsaid"),
    [
        (records.assumed(), "fails if these assumptions hold: check them", "failed"),
        (records.assumed(), "The sum of N has no bound.", "passed"),
        (records.assumed(), "If this input is allowed, mine.cpp prints 4", "No verdict"),
        (run(solution("a", records.undefined())), "The judge's build happened to answer right", "passed"),
        (run(solution("a", records.undefined())), "mine.cpp:14: index 5", "--strict"),
        (
            run(solution("a", records.undefined(), verdict=model.Verdict.AC, passed=True)),
            "does not fail the run",
            "failed",
        ),
        (run(solution("a", finding(origin="Saved in May: delete x.in."))), "Saved in May: delete x.in.", "by forced"),
        (run(solution(cases=5, repeats=795)), "only 5 distinct inputs in 800 runs", "800 cases"),
        (run(solution(joined_only=900)), "inputs that we joined, never alone: 900 of 1,200", "distinct"),
        (run(solution(), configs=["conf/harness.toml"]), "conf/harness.toml", "joined"),
        (run(solution("a", records.stray_key())), "a digit above M on the map", "statement"),
        (run(solution("a", finding(), records.stray_key())), "prints 4", "a digit above M"),
        (run(solution("a", finding(input="1 \udcff\n"))), "1 \\xff", "\udcff"),
        (records.too_slow(), "stopped at 2 s", "2.02"),
    ],
)
def test_every_format_says(made, said, unsaid):
    for text in everywhere(made):
        assert said in text and unsaid not in text


def test_no_format_speaks_in_the_harnesss_own_terms():
    for text in everywhere(records.built_in()):
        assert not re.search("declare|shipped|open point|errs like|resembles|unspecified", text)


def test_an_input_that_is_not_utf8_is_not_offered_for_copying():
    assert "Copy the input" in page.render(run(solution("a", finding(input="孙\n"))))
    assert "Copy the input" not in page.render(run(solution("a", finding(input="\udcff\n"))))


def test_megabytes_of_input_stay_out_of_the_formats():
    huge = run(solution("a", finding(input="1 " * 10**6, expected="2\n" * 10**6, actual="2\n" * 10**6 + "3")))
    assert all(len(form.render(huge)) < 50_000 for form in (page, markdown, junit))


@pytest.mark.parametrize(
    ("made", "counts"),
    [
        (records.wrong(), (1, 1, 0, 0)),
        (records.built_in(), (8, 0, 0, 0)),
        (records.assumed(), (1, 1, 0, 0)),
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


def test_junit_has_only_the_attributes_that_jenkins_allows():
    allowed = {
        "testsuites": {"name", "time", "tests", "failures", "errors"},
        "testsuite": {"name", "time", "tests", "failures", "errors", "skipped", "timestamp"},
        "testcase": {"name", "time", "classname"},
        "property": {"name", "value"},
        **{tag: {"type", "message"} for tag in ("failure", "error", "skipped")},
    }
    for node in ElementTree.fromstring(junit.render(records.hostile())).iter():
        assert set(node.attrib) <= allowed.get(node.tag, set()), node.tag


def test_a_junit_failure_holds_the_input():
    assert "K.S" in ElementTree.fromstring(junit.render(records.wrong())).find(".//failure").text


def test_a_large_matrix_merges_only_solutions_seen_to_agree():
    assert [len(row.solutions) for row in matrix.build(records.folder()).rows] == [8, 8, 8, 8, 8, 58]
    compared = [[int(0 in (one, other)) for other in range(13)] for one in range(13)]
    differing = [[int((one == 0) != (other == 0)) for other in range(13)] for one in range(13)]
    assert len(matrix.build(run(agreement=Agreement([*"abcdefghijklm"], differing, compared))).rows) == 13


def test_the_matrix_has_no_empty_row():
    agreement = Agreement([*"abc"], [[0, 0, 1], [0, 0, 0], [1, 0, 0]], [[9, 0, 9], [0, 9, 0], [9, 0, 9]])
    table = matrix.build(run(agreement=agreement)).as_table()
    assert [row.cells for row in table.rows] == [["1: a", "-", "1 of 9"], ["2: c", "1 of 9", "-"]]


def test_the_ladder_gives_the_worst_shape_of_each_size_until_a_solution_is_stopped():
    table = ladder.table(records.built_in())
    rows = {row.cells[0]: row for row in table.rows}
    assert table.headers == ["solution", "9", "25", "64", "~196", "~625", "~2,500", "~10,000"]
    assert list(rows) == ["networkx_oracle", "original", "astar", "dijkstra", "stateful_bfs", "reference"]
    assert rows["astar"].cells[3:] == ["2.6 ms", "75 ms", "> 0.5 s", "", ""]
    assert rows["astar"].links["~625"] == "timed-12-open_many_keys"


def test_close_sizes_of_one_shape_keep_their_own_columns():
    sizes = [("a", 10), ("a", 12), ("b", 12), ("b", 13), ("c", 14)]
    rungs = [Rung(shape, size, "", seconds={"mine": 0.1}) for shape, size in sizes]
    assert ladder.columns(Ladder(1, rungs)) == [[0], [1, 2], [3, 4]]


def test_the_plot_shows_the_tables_figures_on_a_logarithmic_scale():
    made = records.built_in()
    plot = ElementTree.fromstring(plots.time_against_size(made).drawing)
    plotted = {(point.get("href")[1:], point.findtext("title").split(": ")[1]) for point in plot.iter("a")}
    table = ladder.table(made)
    cells = [(row.links[size], row.cells[table.headers.index(size)]) for row in table.rows for size in row.links]
    assert plotted == set(cells)
    ticks = {text.text: float(text.get("y")) - 4 for text in plot.findall("text")}
    (point,) = [point for point in plot.iter("a") if point.findtext("title") == "reference, 10,000 cells: 60 ms"]
    height = ticks["10 ms"] + (ticks["100 ms"] - ticks["10 ms"]) * math.log10(6)
    assert float(point.find("circle").get("cy")) == pytest.approx(height, abs=0.2)


def test_a_cell_is_used_up_by_its_first_event_only_if_its_tile_says_so():
    route = [
        model.Step(0, column, 0, "", event) for column, event in [(0, ""), (1, "kills"), (2, "resets"), (1, "again")]
    ]
    legend = records.LEGEND | {"R": model.Tile("item", "timer reset")}
    assert board.used_up(model.Picture(["KSR"], legend, route)) == [1]


def test_the_docs_name_every_key_of_the_record():
    docs = "".join(page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
    kinds = [kind for kind in vars(record).values() if isinstance(kind, type) and issubclass(kind, msgspec.Struct)]
    keys = {key for kind in [*kinds, model.Tile] for key in kind.__struct_fields__}
    assert {key for key in keys if f"`{key}`" not in docs} == set()
