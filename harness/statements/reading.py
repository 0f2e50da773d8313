"""All that a statement, or a folder of samples, tells of a problem."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from harness.files import as_unicode, read_text
from harness.model import HarnessError
from harness.statements.document.statement import Sample, Statement, TooLarge, statement_of
from harness.statements.draft import Draft
from harness.statements.drafting import NOT_UNDERSTOOD, drafted
from harness.statements.layout.shape import Unreadable
from harness.statements.meaning.answers import Answers, answers_in
from harness.statements.samples.guessing import guessed

MOST_MEGABYTES = 4
MOST_SAMPLE_CHARACTERS = 50_000
"""In all. Every rule is tried on the samples, so more would make reading slow."""
_INTERACTIVE = re.compile(r"(?:this|it) is an interactive (?:problem|task)|this (?:problem|task) is interactive|交互题")
_WRITE_ONE = "write a spec by hand and give it with --spec"


@dataclass
class Reading:
    spec: str
    doubts: list[str]
    """What the user must check, one sentence each. With none, the spec is complete."""
    samples: list[Sample]
    answers: Answers = field(default_factory=Answers)
    seconds: float | None = None
    megabytes: float | None = None
    wording: str = ""
    """Its sentences, for the numbers and quoted words in them."""


def read_statement(path: Path, more_samples: Sequence[Sample] = ()) -> Reading:
    """Raises HarnessError."""
    text = read_text(path, MOST_MEGABYTES)
    if text.startswith("%PDF") or "\0" in text:
        raise HarnessError(f"{path} is not text: save the statement as HTML, Markdown, TeX or plain text")
    try:
        return _read(statement_of(as_unicode(text), path.suffix), more_samples, path)
    except RecursionError:
        raise HarnessError(f"{path} nests its markup too deeply to be a statement") from None
    except TooLarge as limit:
        raise HarnessError(f"{path} is past the limit of {limit}: is it the statement of one problem?") from None


def _read(statement: Statement, more_samples: Sequence[Sample], path: Path) -> Reading:
    sections = statement.sections
    if sections["interaction"] or any(_INTERACTIVE.search(each.text) for each in sections["story"]):
        raise HarnessError(f"{path} states an interactive problem, whose inputs a statement does not give")
    known = {tuple(sample.input.split()) for sample in more_samples}
    samples = [*(each for each in statement.samples if tuple(each.input.split()) not in known), *more_samples]
    inputs = _inputs(samples)
    try:
        draft = drafted(statement, inputs)
    except Unreadable:
        if not samples:
            missing = f"found neither the layout of the input nor a sample in {path}"
            raise HarnessError(f"{missing}: add --samples DIR, or {_WRITE_ONE}") from None
        draft = _guess(inputs, f"the input that {path} describes")
        for sentence in [*sections["input"], *sections["constraints"]]:
            draft.doubt(NOT_UNDERSTOOD, sentence.quote)
    elsewhere = [sentence for name, sentences in sections.items() if name != "output" for sentence in sentences]
    answers = answers_in(sections["output"], elsewhere)
    wording = " ".join(sentence.text for sentence in [*elsewhere, *sections["output"]])
    return Reading(draft.text(), draft.doubts, samples, answers, statement.seconds, statement.megabytes, wording)


def read_samples(samples: Sequence[Sample], folder: Path) -> Reading:
    """Raises HarnessError."""
    draft = _guess(_inputs(samples), f"the samples in {folder}")
    return Reading(draft.text(), draft.doubts, list(samples))


def _inputs(samples: Sequence[Sample]) -> list[str]:
    if sum(len(sample.input) for sample in samples) > MOST_SAMPLE_CHARACTERS:
        limit = f"the limit of {MOST_SAMPLE_CHARACTERS:,} characters in all"
        raise HarnessError(f"the samples are past {limit}: leave out the large ones")
    return [sample.input for sample in samples]


def _guess(inputs: Sequence[str], what: str) -> Draft:
    with suppress(Unreadable):
        return guessed(inputs)
    raise HarnessError(f"found no layout that fits {what}: {_WRITE_ONE}")
