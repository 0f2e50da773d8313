"""Blocks from HTML and from Markdown."""

import html
import re
import warnings

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PreformattedString
from markdown_it import MarkdownIt

from harness.statements.document.blocks import Block
from harness.statements.document.headings import section_of

_HEADINGS = "h1, h2, h3, h4, h5, h6, th, .section-title, .input > .title, .output > .title"
_PARAGRAPHS = {"p", "div", "li", "ul", "ol", "section", "tr", "table", "center", "hr", "dd", "dt", "details"}
_UNSEEN = (
    "head, style, nav, footer, button, select, textarea, .btn, .btn-copy, .input-output-copier, "
    ".MathJax, .MathJax_Preview,"
    " .MathJax_Display, .MathJax_CHTML, .MathJax_SVG, script:not([type^='math/tex'])"
)
_SECTION_CLASSES = {"input-specification": "Input", "output-specification": "Output"}
_CODE_OR_FORMULA = re.compile(r"(`+)[^`]{1,2000}\1|(\$+[^$]{1,2000}\$+|\\\([^\n]{1,500}?\\\))")
_BARE_SAMPLE = re.compile(r"^(#{1,6} .*)\n+(?![`<~>]|\n| {4})((?:(?!#{1,6} ).+(?:\n|\Z))+)", re.M)
"""A heading, and lines right under it that are not marked as code."""
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n){1,30}---\n")
_HELD = re.compile("\ue000([0-9]{1,9})\ue001")


def from_html(text: str) -> list[Block]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It has opinions on text that looks like XML or a file's name.
        page = BeautifulSoup(text, "lxml")
    for unseen in page.select(_UNSEEN + (", .lang-ja" if page.select_one(".lang-en") else "")):
        unseen.extract()
    walk = _Walk({id(tag) for tag in page.select(_HEADINGS)})
    walk.visit(page.select_one(".problem-statement") or page)
    walk.end_paragraph()
    return walk.blocks


def from_markdown(text: str) -> list[Block]:
    """Formulas are held back meanwhile, since Markdown would take their underscores and backslashes for its own."""
    held: list[str] = []

    def hold(match: re.Match[str]) -> str:
        if not match[2] or "\n\n" in match[2]:
            return match[0]
        held.append(html.unescape(match[2]))
        return f"\ue000{len(held) - 1}\ue001"

    text = re.sub(r"(?m)^[ \t]+$", "", text)  # Or a blank line under a heading would be taken for a sample.
    text = _BARE_SAMPLE.sub(_fenced, _FRONT_MATTER.sub("", text).replace("\ue000", ""))
    page = MarkdownIt().enable("table").render(_CODE_OR_FORMULA.sub(hold, text))
    blocks = []
    for block in from_html(page):
        restored = _HELD.sub(lambda match: "".join(held[int(match[1]) :][:1]), block.text)
        blocks.append(block._replace(text=restored))
    return blocks


def _fenced(match: re.Match[str]) -> str:
    is_sample = (section_of(match[1]) or "").startswith("sample ")
    return f"{match[1]}\n```\n{match[2].rstrip()}\n```\n" if is_sample else match[0]


class _Walk:
    def __init__(self, headings: set[int]) -> None:
        self.blocks: list[Block] = []
        self._headings = headings
        self._words: list[str] = []

    def end_paragraph(self) -> None:
        if text := " ".join("".join(self._words).split()):
            self.blocks.append(Block("paragraph", text))
        self._words = []

    def _add(self, block: Block) -> None:
        self.end_paragraph()
        self.blocks.append(block)

    def visit(self, tag: Tag) -> None:
        for name in tag.get_attribute_list("class"):
            if name in _SECTION_CLASSES:
                self._add(Block("heading", _SECTION_CLASSES[name]))
        if id(tag) in self._headings:
            self._add(Block("heading", " ".join(_inline(tag).split())))
        elif tag.name in ("pre", "blockquote") and not tag.find(["pre", "ul"]):
            if label := re.search(r"language-((?:in|out)put)\d", str(tag.code)[:40]):
                self._add(Block("heading", f"Sample {label[1]}"))
            self._add(Block("lines", html.unescape(_lines(tag).replace("<br>", "")) if label else _lines(tag)))
        elif (marked := _marked(tag)) is not None:
            self._words.append(marked)
        else:
            self._children(tag)

    def _children(self, tag: Tag) -> None:
        if tag.name in _PARAGRAPHS:
            self.end_paragraph()
        for child in tag.children:
            if isinstance(child, Tag):
                self.visit(child)
            elif not isinstance(child, PreformattedString):
                self._words.append(str(child))
        if tag.name in _PARAGRAPHS or tag.name == "br":
            self.end_paragraph()
        elif tag.name == "td":
            self._words.append(" | ")


def _marked(tag: Tag) -> str | None:
    """The text of a formula, a literal or a picture."""
    classes = set(tag.get_attribute_list("class"))
    if tag.name == "var" or classes & {"katex", "tex-span"} or tag.name in ("script", "math"):
        source = tag.select_one("annotation, script")
        tex = (source.string or "") if source else (tag.string or _tex(tag))
        return "$" + re.sub(r"^\\\(|\\\)$|\$", "", tex.strip()) + " $"
    if tag.name in ("code", "tt", "kbd", "samp") or classes & {"tex-font-style-tt", "ttfamily"}:
        return "`" + _inline(tag).replace("`", "'") + "`"
    if tag.name in ("sup", "sub"):
        return _tex(tag)
    if tag.name == "img":
        return " [formula] " if "tex-formula" in classes else " [picture] "
    return None


def _tex(tag: Tag) -> str:
    inside = ""
    for child in tag.children:
        inside += _tex(child) if isinstance(child, Tag) else re.sub(r"([{}])", r"\\\1", str(child))
    if tag.name == "var" or tag.find_parent("var"):
        inside = inside.replace("\\{", "{").replace("\\}", "}")
    return {"sup": "^{%s}", "sub": "_{%s}"}.get(tag.name, "%s") % inside


def _inline(tag: Tag) -> str:
    text = ""
    for child in tag.children:
        if isinstance(child, Tag):
            marked = None if child.name == "code" and tag.name == "pre" else _marked(child)
            text += _inline(child) if marked is None else marked
            text += "\n" if child.name in ("br", "div", "p") else ""
        elif type(child) is NavigableString:
            text += str(child)
    return text


def _lines(tag: Tag) -> str:
    return _inline(tag).replace("\xa0", " ").strip("\n") + "\n"
