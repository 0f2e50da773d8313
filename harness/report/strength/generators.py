"""How the generators did, as tables that fit a terminal: solutions go down, and lettered generators across."""

from collections.abc import Callable, Mapping
from string import ascii_uppercase

from rich.text import Text

from harness.record import Pairing, Strength
from harness.report.terminal import layout
from harness.report.terminal.layout import Block
from harness.report.wording.document import Row, Table
from harness.report.wording.units import names

_UNMEASURED = "-"
_THIN = "*"
_FEW = 50


def generator_blocks(strength: Strength, width: int) -> list[Block | None]:
    letters = {name: _letter(index) for index, name in enumerate(strength.generators)}
    rate_key = f"Catch rate, in % of the cases measured. `{_THIN}`: fewer than {_FEW}, and not all."
    first_key = "Cases until the first catch. `>N`: none in the N measured."
    return [
        layout.strong("The generators"),
        layout.prose(rate_key, width),
        *_matrix(strength, letters, _rate, width),
        layout.prose(first_key, width),
        *_matrix(strength, letters, _first, width),
        _legend(strength, letters, width),
        layout.prose("\n".join(_conclusions(strength)), width),
    ]


def _letter(index: int) -> str:
    lap, place = divmod(index, len(ascii_uppercase))
    return f"{ascii_uppercase[place]}{lap or ''}"


def _rate(pairing: Pairing) -> str:
    if not pairing.measured:
        return f"{_UNMEASURED} "
    percent = 100 * pairing.caught / pairing.measured
    if 0 < percent < 0.95:
        shown = f"{percent:.1f}"[1:] if percent >= 0.05 else "<.1"
    else:
        shown = "100" if pairing.caught == pairing.measured else str(min(round(percent), 99))
    is_partial = pairing.out_of_time or pairing.too_large
    return shown + (_THIN if is_partial and pairing.measured < _FEW else " ")


def _first(pairing: Pairing) -> str:
    if not pairing.measured:
        return _UNMEASURED
    return str(pairing.first_catch) if pairing.first_catch else f">{pairing.measured}"


def _matrix(strength: Strength, letters: Mapping[str, str], cell: Callable[[Pairing], str], width: int) -> list[Block]:
    """The columns that do not fit go on in a further band below."""
    pairings = {(each.generator, each.solution): each for each in strength.pairings}
    labels = [layout.line(label) for label in ["", *strength.solutions]]
    bands: list[list[list[Text]]] = []
    room = 0
    for generator, letter in letters.items():
        column = [layout.strong(letter if cell is _first else f"{letter} ")]
        for solution in strength.solutions:
            pairing = pairings[generator, solution]
            column.append(layout.line(cell(pairing), "" if pairing.caught else "dim"))
        needed = 1 + max(map(len, column))
        if needed > room:
            bands.append([labels])
            room = width - max(label.cell_len for label in labels)
        for text in column:
            text.pad_left(needed - len(text))
        bands[-1].append(column)
        room -= needed
    return [layout.grid(zip(*band, strict=True), gap=0) for band in bands]


def _legend(strength: Strength, letters: Mapping[str, str], width: int) -> Block | None:
    catches = [each for each in strength.pairings if each.caught]
    # A generator that there was no time for might have caught it too.
    caught = [each.solution for each in strength.pairings if each.caught or (each.out_of_time and not each.measured)]
    rows = []
    for generator, cases in strength.generators.items():
        own = [each.solution for each in catches if each.generator == generator]
        unique = sum(caught.count(solution) == 1 for solution in own)
        rows.append(Row([letters[generator], generator, f"{cases:,}", str(len(own)), str(unique)]))
    headers = ["", "generator", "cases", "solutions caught", "by no other"]
    return layout.table(Table(headers, rows, ("", "generator")), width)


def _conclusions(strength: Strength) -> list[str]:
    pairings, total = strength.pairings, len(strength.solutions)
    caught = {each.solution for each in pairings if each.caught}
    uncaught = [solution for solution in strength.solutions if solution not in caught]
    misses = f"; not {names(uncaught, total)}" if uncaught else ""
    sentences = [f"The generators catch {len(caught)} of {total}{misses}."]
    if too_large := sum(each.too_large for each in pairings):
        sentences.append(f"Not measured: {too_large:,} cases above the size that a solution declares.")
    if cut := sum(bool(each.out_of_time) for each in pairings):
        sentences.append(f"Time ran out for {cut} of the {len(pairings)} pairs; --cases N lifts the time budget.")
    if any(not each.measured for each in pairings):
        sentences.append(f"`{_UNMEASURED}`: no case was measured. --json has every count.")
    return sentences
