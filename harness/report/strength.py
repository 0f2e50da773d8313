"""The result of `harness strength` as tables that fit a terminal: solutions go down, and lettered generators across."""

from collections.abc import Callable, Mapping
from string import ascii_uppercase

from harness.record import Pairing, Strength
from harness.report import layout
from harness.report.document import Row, Table
from harness.report.text import one_line
from harness.report.units import names

_UNMEASURED = "-"
_THIN = "*"
_FEW = 50


def strength_lines(strength: Strength, width: int) -> list[str]:
    letters = {name: _letter(index) for index, name in enumerate(strength.generators)}
    rate_key = f"Catch rate, in % of the cases measured. `{_THIN}`: fewer than {_FEW}, and not all."
    first_key = "Cases until the first catch. `>N`: none in the N measured."
    blocks = [
        [layout.strong(one_line(strength.title)) + layout.faint(f"  harness strength, seed {strength.seed}")],
        layout.wrap(rate_key, width) + _matrix(strength, letters, _rate, width),
        layout.wrap(first_key, width) + _matrix(strength, letters, _first, width),
        _legend(strength, letters, width),
        [line for sentence in _conclusions(strength) for line in layout.wrap(sentence, width)],
    ]
    return layout.spaced(blocks)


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


def _matrix(strength: Strength, letters: Mapping[str, str], cell: Callable[[Pairing], str], width: int) -> list[str]:
    """The columns that do not fit go on in a further band below."""
    pairings = {(each.generator, each.solution): each for each in strength.pairings}
    labels = ["", *map(one_line, strength.solutions)]
    margin = max(map(layout.width_of, labels))
    bands = [[layout.pad(label, margin) for label in labels]]
    for index, (generator, letter) in enumerate(letters.items()):
        column = [pairings[generator, solution] for solution in strength.solutions]
        texts = [cell(pairing) for pairing in column]
        room = 1 + max(map(len, [letter, *texts]))
        if index and layout.width_of(bands[-1][0]) + room > width:
            bands.append([layout.pad(label, margin) for label in labels])
        heading = letter if cell is _first else f"{letter} "
        cells = [layout.strong(heading.rjust(room))]
        cells += [
            text.rjust(room) if pairing.caught else layout.faint(text.rjust(room))
            for pairing, text in zip(column, texts, strict=True)
        ]
        bands[-1] = [line + text for line, text in zip(bands[-1], cells, strict=True)]
    return [line for band in bands for line in ("", *band)]


def _legend(strength: Strength, letters: Mapping[str, str], width: int) -> list[str]:
    catches = [each for each in strength.pairings if each.caught]
    caught = [each.solution for each in catches]
    rows = []
    for generator, cases in strength.generators.items():
        own = [each.solution for each in catches if each.generator == generator]
        unique = sum(caught.count(solution) == 1 for solution in own)
        rows.append(Row([letters[generator], generator, f"{cases:,}", str(len(own)), str(unique)]))
    headers = ["", "generator", "cases", "solutions caught", "by no other"]
    return layout.table_lines(Table(headers, rows, ("", "generator")), width)


def _conclusions(strength: Strength) -> list[str]:
    pairings, total = strength.pairings, len(strength.solutions)
    caught = {each.solution for each in pairings if each.caught}
    uncaught = [solution for solution in strength.solutions if solution not in caught]
    sentences = [f"Caught {len(caught)} of {total}" + (f"; not {names(uncaught, total)}." if uncaught else ".")]
    if too_large := sum(each.too_large for each in pairings):
        sentences.append(f"Not measured: {too_large:,} cases above the size that a solution declares.")
    if cut := sum(bool(each.out_of_time) for each in pairings):
        sentences.append(f"Time ran out for {cut} of the {len(pairings)} pairs; --cases N lifts the time budget.")
    if any(not each.measured for each in pairings):
        sentences.append(f"`{_UNMEASURED}`: no case was measured. --json has every count.")
    return sentences + strength.notes
