"""What survives the tests, the new tests that catch it, and the bounds that no test reaches."""

from collections.abc import Sequence
from os.path import commonprefix
from pathlib import Path

from harness.model import Scope
from harness.record import Hunk, NewTest, Strength, Survivor
from harness.report.terminal import layout
from harness.report.terminal.layout import Block
from harness.report.text import ELLIPSIS, clip, excerpt
from harness.report.wording.document import Tone
from harness.report.wording.units import count, names

_MOST_EDITS_SHOWN = 6
_HEIGHT = 8


def test_blocks(strength: Strength, width: int) -> list[Block | None]:
    blocks = [_new_test(test, number, width) for number, test in enumerate(strength.new_tests, 1)]
    lines: list[Block] = []
    for each in strength.uncaught:
        outcome = f"passed {count(each.inputs_tried, 'other input')} too" if each.inputs_tried else "met no other input"
        lines.append(layout.prose(f"{_name(each)} {outcome}.", width - 2))
    blocks.append(_section("Survivors for which no new test was found", lines, width))
    if edits := strength.edits:
        tried = min((each.inputs_tried for each in edits.possibly_equivalent), default=0)
        title = f"Possibly equivalent edits: none of {count(tried, 'other input')} tells them apart"
        blocks.append(_section(title, _edits(edits.possibly_equivalent, width - 2), width))
        title = "Edits that survive, and may be equivalent: the search did not settle it"
        blocks.append(_section(title, _edits(edits.unsettled, width - 2), width))
    lines = []
    for bound in strength.unreached_bounds or []:
        nearest = f"the nearest is {bound.nearest}" if bound.nearest else "no test has such a value"
        lines.append(layout.prose(f"{bound.wanted}: {nearest}", width - 2))
    return [*blocks, _section("Bounds that no test reaches", lines, width)]


def _section(title: str, lines: Sequence[Block | None], width: int) -> Block | None:
    body = layout.stack(lines)
    return body and layout.stack([layout.prose(title, width, "bold"), layout.indent(body)])


def _new_test(test: NewTest, number: int, width: int) -> Block | None:
    room = width - 2
    listings = [_listing("input", test.input, room), _listing("answer", test.answer or "", room)]
    lines = [layout.beside(filter(None, listings), room)]
    for each in test.catches:
        if not each.edit:
            lines.append(layout.prose(f"{_name(each)} survives the tests, and gets {each.verdict} here", room, "bold"))
    lines += _edits([each for each in test.catches if each.edit], room)
    if test.answer is None:
        lines.append(layout.prose("No program could answer it: name a fast one with --accepted.", room))
    elif test.answered_by:
        lines.append(layout.prose(f"The answer is that of {test.answered_by}.", room))
    if test.scope is Scope.ASSUMED:
        lines.append(layout.prose("Its form is guessed from the tests: check that it is valid.", room, "yellow"))
    lines.append(layout.faint(Path(test.input_file).name))
    return _section(f"New test {number}", lines, width)


def _listing(label: str, text: str, width: int) -> Block | None:
    shown = excerpt(text, _HEIGHT, width)
    lines = [layout.line(line.text) for line in shown.lines]
    return layout.stack([layout.faint(label), *lines, layout.faint(shown.omission)]) if lines else None


def _name(survivor: Survivor) -> str:
    path = Path(survivor.path)
    return path.name if survivor.solution == path.stem else survivor.solution


def _edits(survivors: Sequence[Survivor], width: int) -> list[Block | None]:
    lines: list[Block | None] = []
    for each in survivors[:_MOST_EDITS_SHOWN]:
        for hunk in each.edit:
            label = layout.faint(f"{each.verdict + ' ' if each.verdict else ''}{Path(each.path).name}:{hunk.line}")
            lines.append(layout.grid([[label, _change(hunk, width - label.cell_len - 2)]]))
    if (more := len(survivors) - _MOST_EDITS_SHOWN) > 0:
        lines.append(layout.faint(f"and {count(more, 'more edit')}, which --json lists"))
    return lines


def _change(hunk: Hunk, width: int) -> Block:
    """Of a long line, the part where it changes."""
    before, after = (" ".join(map(str.strip, lines)) for lines in (hunk.before, hunk.after))
    room = max(width - 2, 20)
    if len(before) > room and (start := len(commonprefix([before, after])) - room // 2) > 0:  # noqa: RUF071
        before, after = ELLIPSIS + before[start:], ELLIPSIS + after[start:]
    rows = [[layout.line(f"- {clip(before, room)}", "red")]] if before else []
    return layout.grid(rows + ([[layout.line(f"+ {clip(after, room)}", "green")]] if after else []))


def verdict(strength: Strength, width: int) -> Block | None:
    survivors = [each for test in strength.new_tests for each in test.catches] + strength.uncaught
    wrong = [_name(each) for each in survivors if not each.edit]
    tests, solutions = count(strength.tests, "test"), count(len(strength.solutions), "wrong solution")
    lines: list[tuple[str, Tone]] = []
    if wrong:
        verb = "survives" if len(wrong) == 1 else "survive"
        lines.append((f"The {tests} caught {len(strength.caught)} of {solutions}; {names(wrong)} {verb}.", "bad"))
    elif strength.solutions:
        lines.append((f"No wrong solution survives the {tests}, of {len(strength.solutions)} tried.", "good"))
    if edits := strength.edits:
        weak = len(survivors) - len(wrong)
        counts = {
            "caught by the tests": edits.caught,
            "caught only by a new test": weak,
            "possibly equivalent": len(edits.possibly_equivalent),
            "unsettled": len(edits.unsettled),
            "left untried": edits.untried,
        }
        parts = ", ".join(f"{number} {fate}" for fate, number in counts.items() if number) or "nothing to try"
        advice = " A longer --time tries more." if edits.untried else ""
        tone: Tone = "bad" if weak else "warn" if edits.untried or edits.unsettled else "good"
        lines.append((f"Of {count(edits.total, 'small edit')} of {edits.solution}: {parts}.{advice}", tone))
    if (bounds := strength.unreached_bounds) is not None:
        text = f"No test reaches {len(bounds)} of the spec's bounds." if bounds else "The tests reach every bound."
        lines.append((text, "bad" if bounds else "good"))
    blocks: list[Block] = [layout.prose(text, width, layout.STRONG[tone]) for text, tone in lines]
    if strength.new_tests:
        folder = Path(strength.new_tests[0].input_file).parent
        blocks.append(layout.prose(f"To add {count(len(strength.new_tests), 'new test')}, copy the files in", width))
        blocks.append(layout.line(f"  {folder}"))
    return layout.stack(blocks)
