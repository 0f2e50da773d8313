"""The page in real browsers."""

import pytest
import report_records as records
from browsers import CONTROL, END, HOME, LEFT, RIGHT, launch, until
from msgspec.structs import replace

from harness.report import store

PHONE = {"width": 360, "height": 640}


@pytest.fixture(
    scope="module",
    params=[
        pytest.param("chromium", marks=pytest.mark.needs("chromium", "chromedriver")),
        pytest.param("firefox", marks=pytest.mark.needs("firefox-esr")),
    ],
)
def tab(request, tmp_path_factory):
    with launch(request.param, tmp_path_factory.mktemp(request.param)) as tab:
        yield tab


@pytest.fixture
def visit(tab, tmp_path):
    """Opens a record's page, and fails the test if the page logs anything or loads another file or address."""
    pages = []
    tab.events.clear()

    def open_page(record, width=1100, height=700):
        pages.append((store.save(record, tmp_path) / store.PAGE).as_uri())
        tab.open(pages[-1], width, height)
        return tab

    yield open_page
    for event in tab.events:
        assert "request" in event["params"], event
        url = event["params"]["request"]["url"]
        assert url in pages or not url.startswith(("file:", "http", "ws")), url


def on_screen(page, selector):
    box = page.box(selector)
    width, height = page.value("[innerWidth, innerHeight]")
    return box["height"] > 0 and box["top"] > -1 and box["bottom"] <= height and box["right"] <= width


def test_the_route_steps_by_button_slider_and_key(visit):
    page = visit(records.wrong())
    assert "Minute 0 of 5" in page.text("output") and "e next event" in page.text(".keyboard")
    page.click("[data-go=event]")
    assert page.text("output") == "Minute 3 of 5row 1, column 3 · keys 0/1, snakes killed 1kills a snake"
    grid, walker = page.box(".view svg"), page.box(".walker .ring")
    assert walker["x"] > grid["x"] + grid["width"] * 0.6 and walker["y"] < grid["y"] + grid["height"] * 0.1
    page.press(RIGHT)
    assert "takes key 1" in page.text("output")
    page.click("input[type=range]")
    page.press(LEFT)
    assert "Minute 1 of 5" in page.text("output")
    page.press("e")
    page.click("[data-go=play]")
    until(lambda: "Minute 5 of 5" in page.text("output"))
    assert page.text("[data-go=play]") == "Play"


def test_the_buttons_stay_put_and_what_is_used_up_is_crossed_out(visit):
    record = records.wrong()
    route = list(records.SMALL.route)
    route[2] = replace(route[2], event="kills a snake, in so many words that they take several lines " * 3)
    record.solutions[0].findings[0].pictures = [replace(records.SMALL, route=route)]
    page = visit(record, **PHONE)
    places, crosses = [], []
    for button in ("next", "next", "next", "back", "first"):
        page.click(f"[data-go={button}]")
        places.append(page.value("$$('.controls *, input').map(each => each.getBoundingClientRect().y + scrollY)"))
        crosses.append(page.value("$('.crossed').getAttribute('d')").count("M"))
    assert places == [pytest.approx(places[0], abs=1)] * 5
    assert crosses == [0, 1, 2, 1, 0]


def test_copy_gives_the_exact_input_and_markup_stays_text(visit):
    record = records.hostile()
    record.solutions[0].findings[0].input = text = "<b>'1' \r\n\"孙\"\t&amp;\n"
    page = visit(record, **PHONE)
    button = "[id^=finding-1] [aria-label='Copy the input']"
    assert min(page.box(button)["width"], page.box(button)["height"]) >= 44
    page.click(button)
    until(lambda: page.text(button) == "Copied")
    page.value("document.body.append(document.createElement('textarea'))")
    page.value(
        "$('textarea').addEventListener('paste', e => document.body.dataset.got = e.clipboardData.getData('text'))"
    )
    page.click("textarea")
    page.press(CONTROL, "v")
    assert until(lambda: page.value("document.body.dataset.got")) == text
    assert page.value("$$('img').length") == 0 and "<img src=x" in page.text("output")


@pytest.mark.parametrize("make", [records.wrong, records.large, records.built_in, records.classroom])
def test_a_failure_fits_the_first_screen_of_a_phone(visit, make):
    page = visit(make(), **PHONE)
    for part in ("h3", ".listing.plain pre", ".listing.good pre", ".listing.bad pre", ".reasons .stressed"):
        assert on_screen(page, f".card {part}"), part
    assert page.value("document.documentElement.scrollWidth") == 360


def test_a_row_opens_its_card_every_time_and_there_are_two_ways_back(visit):
    page = visit(records.classroom(), **PHONE)
    assert page.value("$$('[id^=finding][open]').length") == 3
    row = "#verdicts a[href^='#finding-9']"
    page.value(f"$({row!r}).scrollIntoView({{block: 'center'}})")
    place = page.box(row)["top"]
    page.click(row)
    until(lambda: page.value("location.hash") and on_screen(page, ":target .listing"))
    page.back()
    until(lambda: abs(page.box(row)["top"] - place) < 2)
    page.click(row)
    until(lambda: page.value("location.hash"))
    page.click(":target > summary")
    assert not page.value("$(':target').open")
    page.click(row)
    until(lambda: page.value("$(':target').open") and on_screen(page, ":target .listing"))
    page.click("nav a")
    until(lambda: on_screen(page, "#verdicts thead"))


@pytest.mark.parametrize("make", [records.classroom, records.folder, records.built_in])
def test_the_table_of_solutions_is_whole_on_a_phone(visit, make):
    page = visit(make(), **PHONE)
    clipped = "each => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1"
    assert page.value(f"$$('#verdicts .scroll, .matrix th').filter({clipped}).length") == 0


def test_every_point_and_a_slowest_case_lead_to_their_input(visit):
    page = visit(records.built_in())
    page.value("$('.plot').scrollIntoView()")
    middle = "(box => document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))"
    hidden = f"point => !point.contains({middle}(point.getBoundingClientRect()))"
    assert page.value(f"$$('.point').filter({hidden}).length") == 0
    page.click(".point.series-3:has(.stopped)")
    until(lambda: page.value("location.hash") and on_screen(page, ":target pre"))
    assert page.text(":target h3") == "open_many_keys, 625 cells" and page.text(":target pre").startswith("25 0")
    page.click("#slowest summary")
    assert page.value("$('#slowest [open] a').getAttribute('href')") == "slowest-1-original.in"
    assert on_screen(page, "#slowest pre")


def test_a_100x100_grid_zooms_to_a_walker_that_stands_out_from_its_trail(visit):
    page = visit(records.large(), **PHONE)
    page.click("[data-zoom]")
    page.press(END)
    assert "Minute 60,588 of 60,588" in page.text("output")
    page.press(HOME)
    page.press("e")
    view, walker = page.box(".view"), page.box(".walker .ring")
    assert walker["width"] > 20
    assert view["left"] < walker["x"] < view["right"] and view["top"] < walker["y"] < view["bottom"]
    assert page.value("getComputedStyle($('.ring')).stroke != getComputedStyle($('.behind')).stroke")


WORST_CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const luminance = (colour) => [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const value = channels(colour)[index] / 255;
    return sum + weight * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  }, 0.05);
  const behind = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return channels(colour)[3] === 0 ? behind(node.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("body *:not(svg *)")].map((node) => {
    const ratio = luminance(getComputedStyle(node).color) / luminance(behind(node));
    return node.innerText ? Math.max(ratio, 1 / ratio) : 21;
  }));
}"""


@pytest.mark.parametrize(("dark", "background"), [("not all", "rgb(246, 245, 241)"), ("all", "rgb(20, 22, 26)")])
def test_the_built_in_run_reads_in_either_scheme(visit, dark, background):
    page = visit(records.built_in(), **PHONE)
    rule = "[...document.styleSheets[0].cssRules].find(rule => rule.conditionText == '(prefers-color-scheme: dark)')"
    page.value(f"{rule}.media.mediaText = {dark!r}")
    assert page.value("getComputedStyle(document.body).backgroundColor") == background
    assert page.value(f"({WORST_CONTRAST})()") >= 4.5
