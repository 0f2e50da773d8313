"""A statement as its sections, its samples and its limits."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.statements.document.blocks import Block
from harness.statements.document.chinese.translating import CHINESE
from harness.statements.document.headings import section_of
from harness.statements.document.pages import from_html, from_markdown
from harness.statements.document.plain import from_plain
from harness.statements.document.sentences import Sentence, sentences_of
from harness.statements.document.subtasks import about_all_tests
from harness.statements.document.tex import from_tex

MOST_ABOUT_INPUT = 150
MOST_TAGS = 50_000
MOST_CHARACTERS = 100_000
LONGEST_PARAGRAPH = 10_000
_AMOUNT = r"[^\d]{0,20}(\d{1,6}(?:\.\d{1,6})?)[ $]{0,3}"
_TIME = re.compile(rf"(?:time limit|时间限制|実行時間制限){_AMOUNT}(ms|millisec|毫秒|s|秒)", re.I)
_MEMORY = re.compile(rf"(?:memory limit|[内空][存间]限制|メモリ制限){_AMOUNT}([kmg])", re.I)
_POLYGON_LIMITS = re.compile(r"\{([\d.]{1,6} seconds?)\}\s*\{(\d{1,6} megabytes)\}")
_MEGABYTES = {"k": 1 / 1024, "m": 1, "g": 1024}
_LABEL = re.compile(r"(【[^】]{1,20}】|^数据范围[:\N{FULLWIDTH COLON} ]|(?i:noip) ?\d{4} ?(?:普及|提高)组.{0,8}$)")
"""A heading, or a credit, that runs into its paragraph."""
_RANGES = re.compile(r"数据范围|数据规模|对于.{0,20}(数据|测试点)")


class TooLarge(Exception):
    """It holds the limit, in words."""


class Sample(NamedTuple):
    name: str
    input: str
    answer: str | None


@dataclass
class Statement:
    sections: dict[str, list[Sentence]] = field(default_factory=lambda: defaultdict(list))
    diagrams: list[str] = field(default_factory=list)
    """The lines that picture the input, as AtCoder gives them."""
    samples: list[Sample] = field(default_factory=list)
    seconds: float | None = None
    megabytes: float | None = None


def statement_of(text: str, suffix: str) -> Statement:
    if limits := _POLYGON_LIMITS.search(text):
        text = f"Time limit {limits[1]}. Memory limit {limits[2]}.\n\n{text}"
    blocks = _blocks(text.replace("\N{NO-BREAK SPACE}", " "), suffix.lower())
    _refuse_length(sum(len(block.text) for block in blocks if block.kind != "lines"), MOST_CHARACTERS, "text")
    statement = _Sorter().sorted(blocks)
    if len(statement.sections["input"]) > MOST_ABOUT_INPUT:
        raise TooLarge(f"{MOST_ABOUT_INPUT} sentences about the input")
    if "Special Judge" in text:  # Luogu has it among a problem's tags, which are no part of its text.
        statement.sections["scoring"] += sentences_of("Special Judge")
    words = " ".join(block.text for block in blocks)
    if time := _TIME.search(words):
        statement.seconds = float(time[1]) / (1 if time[2].lower() in ("s", "秒") else 1000) or None
    if memory := _MEMORY.search(words):
        statement.megabytes = float(memory[1]) * _MEGABYTES[memory[2].lower()] or None
    return statement


def _blocks(text: str, suffix: str) -> list[Block]:
    is_page = suffix in (".html", ".htm")
    is_tex = not is_page and (suffix == ".tex" or re.search(r"\\(section\*?\{|InputFile|problemname)", text))
    is_markdown = not is_page and re.search(r"^#{1,4} [^\W\d]|^```|^\*\*Input", text, re.M)
    if not is_tex and not is_markdown and re.search(r"<(p|div|h\d|pre|body)[ >]", text, re.I):
        if text.count("<") > MOST_TAGS:
            raise TooLarge(f"{MOST_TAGS:,} tags")
        return from_html(text)
    _refuse_length(len(text), MOST_CHARACTERS, "text")
    if is_tex:
        return from_tex(text)
    if is_markdown:
        return from_markdown(text)
    _refuse_length(max(map(len, text.split("\n"))), LONGEST_PARAGRAPH, "line")
    return from_plain(text)


def _refuse_length(length: int, most: int, what: str) -> None:
    if length > most:
        raise TooLarge(f"{most:,} characters in its {what}")


def _cut_at_labels(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        pieces = _LABEL.split(block.text) if block.kind == "paragraph" else [block.text]
        yield from (block._replace(text=piece) for piece in pieces if piece.strip() or block.kind == "lines")


class _Sorter:
    def __init__(self) -> None:
        self._statement, self._section = Statement(), "story"
        self._is_chinese = False
        self._labels: list[str] = []
        """Of the samples to come. A table gives both labels before either text."""
        self._inputs: list[str] = []
        self._answers: list[str] = []

    def sorted(self, blocks: list[Block]) -> Statement:
        for number, block in enumerate(_cut_at_labels(blocks)):
            section = section_of(block.text) if block.kind != "lines" else None
            if section:
                self._is_chinese = bool(CHINESE.search(block.text))
                self._open(section)
            elif block.kind == "lines":
                self._lines(block.text, number)
            elif not (self._is_chinese and (block.kind == "heading" or re.fullmatch("【.*】", block.text))):
                _refuse_length(len(block.text), LONGEST_PARAGRAPH, "paragraph")
                if self._section in ("hints", "notes", "samples") and _RANGES.search(block.text):
                    self._section = "constraints"
                has_credits = self._is_chinese and self._section in ("constraints", "hints")
                self._statement.sections[self._section] += about_all_tests(block.text, number, has_credits=has_credits)
        answers: list[str | None] = [*self._answers, *[None] * len(self._inputs)]
        for number, (text, answer) in enumerate(zip(self._inputs, answers, strict=False), 1):
            self._statement.samples.append(Sample(f"sample {number}", text, answer))
        return self._statement

    def _open(self, section: str) -> None:
        if section in ("input", "output") and self._section == "samples":
            section = f"sample {section}"
        if section.startswith("sample "):
            self._labels.append(section)
            section = "samples"
        elif section in ("input", "output"):
            # Some copies of a page give these sections twice.
            self._statement.sections[section] = []
            if section == "input":
                self._statement.diagrams = []
        self._section = section

    def _lines(self, text: str, number: int) -> None:
        if self._labels:
            if self._labels.pop(0) == "sample input":
                self._inputs.append(text)
            elif len(self._answers) < len(self._inputs):  # Any more are other right answers.
                self._answers.append(text)
        elif self._section == "input":
            self._statement.diagrams.append(text)
        elif self._section in ("story", "constraints"):
            self._statement.sections[self._section] += sentences_of(" ".join(text.split())[:LONGEST_PARAGRAPH], number)
