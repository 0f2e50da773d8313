"""The page in a real browser."""

import shutil

import pytest
import report_records as records
from playwright.sync_api import expect, sync_playwright

from harness.report import store

pytestmark = pytest.mark.needs("chromium")

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
        browser.close()


@pytest.fixture
def visit(tab, tmp_path):
    """Opens a record's page, and fails the test if the page logs an error or asks for anything but itself."""
    trouble, requests, pages = [], [], []
    listeners = {"pageerror": trouble, "console": trouble, "dialog": trouble, "request": requests}
    listeners = {event: lambda item, seen=seen: seen.append(item) for event, seen in listeners.items()}
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_page(record, width=1100, scheme="light"):
        pages.append((store.save(record, tmp_path) / store.PAGE).as_uri())
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=scheme)
        tab.goto(pages[-1])
        return tab

    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert trouble == []
    assert [request.url for request in requests] == pages


def test_the_route_steps_by_button_slider_and_key(visit):
    page = visit(records.wrong())
    status = page.locator("output")
    expect(status).to_contain_text("Minute 0 of 5")
    page.click("[data-go=event]")
    expect(status).to_contain_text("Minute 3 of 5row 1, column 3 · keys 0/1, snakes killed 1kills a snake")
    grid, walker = (page.locator(part).bounding_box() for part in (".view svg", ".walker rect"))
    assert walker["x"] > grid["x"] + grid["width"] * 0.6 and walker["y"] < grid["y"] + grid["height"] * 0.1
    page.keyboard.press("ArrowRight")
    expect(status).to_contain_text("takes key 1")
    page.locator("input[type=range]").fill("1")
    page.keyboard.press("ArrowLeft")
    expect(status).to_contain_text("Minute 0 of 5")
    page.locator("input[type=range]").fill("3")
    page.click("[data-go=play]")
    expect(status).to_contain_text("Minute 5 of 5")
    expect(page.locator("[data-go=play]")).to_have_text("Play")


def test_copy_gives_the_exact_input_and_markup_stays_text(visit):
    record = records.hostile()
    record.solutions[0].findings[0].input = text = "<b>'1' \r\n\"孙\"\t&amp;\n"
    page = visit(record)
    button = page.locator("[id^=finding-1]").get_by_label("Copy the input")
    button.click()
    expect(button).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == text
    assert page.locator("img").count() == 0
    expect(page.locator("output").first).to_contain_text("<img src=x")


def test_verdicts_come_first_and_link_to_their_findings(visit):
    page = visit(records.folder())
    assert page.locator("h2").all_inner_texts()[:3] == ["Verdicts", "Who disagrees with whom", "Findings"]
    assert page.locator("[id^=finding][open]").count() == 5
    page.get_by_role("link", name="wrong_39.cpp").click()
    expect(page.locator(":target .board")).to_be_visible()


def test_a_100x100_grid_fits_a_phone_and_zooms_to_the_walker(visit):
    page = visit(records.large(), width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.click("[data-zoom]")
    page.keyboard.press("End")
    expect(page.locator("output")).to_contain_text("Minute 60,588 of 60,588")
    page.keyboard.press("Home")
    page.keyboard.press("e")
    view, walker = (page.locator(part).bounding_box() for part in (".view", ".walker rect"))
    assert walker["width"] > 20
    assert view["x"] < walker["x"] < view["x"] + view["width"] and view["y"] < walker["y"] < view["y"] + view["height"]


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


@pytest.mark.parametrize(("scheme", "background"), [("light", "rgb(246, 245, 241)"), ("dark", "rgb(20, 22, 26)")])
def test_the_built_in_run_reads_on_a_phone_in_either_scheme(visit, scheme, background):
    page = visit(records.built_in(), width=360, scheme=scheme)
    expect(page.locator("body")).to_have_css("background-color", background)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate(WORST_CONTRAST) >= 4.5
    assert page.locator(".limit-label:visible").count() == 3
    assert page.locator(".outlier:visible").count() == 3
