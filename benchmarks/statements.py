"""How much is read from a set of statements, and how often their samples alone give the same layout.

    python -m benchmarks.statements FILE_OR_FOLDER...

"Complete" is the reader's own claim. Whether such a spec is right takes someone to read it beside its statement.
"""

import re
from collections import Counter
from pathlib import Path

import click

from harness.files import read_text
from harness.model import HarnessError
from harness.statements.document.statement import statement_of
from harness.statements.fitting import fitted
from harness.statements.layout.shape import Choice, Layout, Part, Row, Unreadable
from harness.statements.reading import read_statement
from harness.statements.samples.guessing import guessed_layout


def structure(layout: Layout) -> str:
    """Alike for two layouts that read the same inputs, whatever their names."""
    numbers: dict[str, str] = {}

    def count(expression: str) -> str:
        return re.sub(r"[A-Za-z]\w*", lambda name: numbers.get(name[0], name[0]), expression)

    def row(line: Row) -> str:
        words = ["v"] if line.literal else []
        for each in line.items:
            if each.count:
                words += ["v"] * int(each.count) if each.count.isdigit() else [f"v[{count(each.count)}]"]
            else:
                numbers[each.name] = f"#{len(numbers)}"
                words.append("v")
        return " ".join(words) + ";"

    def part(piece: Part) -> str:
        if isinstance(piece, Row):
            return row(piece)
        if isinstance(piece, Choice):
            return "|".join(sorted(set(map(row, piece.rows))))
        times, body = count(piece.count), "".join(map(part, piece.body))
        return body * int(times) if times.isdigit() else f"{times}{{{body}}}"

    return "".join(map(part, layout.parts))


def outcome(path: Path) -> str:
    try:
        reading = read_statement(path)
    except HarnessError as error:
        return "interactive" if "interactive" in str(error) else "refused"
    return "with doubts" if reading.doubts else "complete"


def guess_outcome(path: Path) -> str:
    statement = statement_of(read_text(path), path.suffix)
    samples = [sample.input for sample in statement.samples]
    if not samples or not (told := fitted(statement, samples)):
        return "no layout to compare with"
    try:
        layout, _ = guessed_layout(samples)
    except Unreadable:
        return "no guess"
    return "same" if structure(layout) == structure(told[0]) else "different"


@click.command(help=__doc__)
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(paths: tuple[Path, ...]) -> None:
    specs, guesses = Counter[str](), Counter[str]()
    for path in paths:
        for each in sorted(path.iterdir()) if path.is_dir() else [path]:
            specs[read := outcome(each)] += 1
            if read != "interactive":
                guesses[guess_outcome(each)] += 1
    for title, counts in (("From the statement", specs), ("The layout from samples", guesses)):
        click.echo(f"{title}: " + ", ".join(f"{name} {number}" for name, number in counts.most_common()))


if __name__ == "__main__":
    main()
