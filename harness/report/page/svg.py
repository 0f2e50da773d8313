"""Inline SVG, built as a tree so that users' text cannot become markup."""

from xml.etree.ElementTree import Element, SubElement, tostring

from markupsafe import Markup

from harness.report.text import one_line


def canvas(width: float, height: float, description: str) -> Element:
    return Element("svg", {"viewBox": f"0 0 {width} {height}", "role": "img", "aria-label": one_line(description)})


def add(parent: Element, tag: str, kind: str = "", text: str = "", **attributes: float | str) -> Element:
    """`kind` is the CSS class."""
    values = {name: f"{value:.1f}" if isinstance(value, float) else str(value) for name, value in attributes.items()}
    element = SubElement(parent, tag, values | ({"class": kind} if kind else {}))
    element.text = one_line(text)
    return element


def markup(root: Element) -> Markup:
    return Markup(tostring(root, encoding="unicode"))
