"""A run in a terminal: the failures first, and how it came out last."""

from pathlib import Path
from typing import TextIO

from harness.record import RunRecord
from harness.report.terminal import layout, screen
from harness.report.terminal.cards import CardView
from harness.report.terminal.layout import Block, faint, stack
from harness.report.wording.document import Card, Fact, Table
from harness.report.wording.runs import failures, ladder, matrix, remarks, scores, slow_cases, summary, tables
from harness.report.wording.units import duration

_PASS_HEIGHT = 12
_EARLY_CARDS = 3
"""Fewer than at the end, since it is not yet known which solutions fail in the same way."""
_FULL_CARDS = 6
_LONGEST_LIST = 12


class Printer:
    """Prints one run: `early` any number of times as findings are shrunk, and then `finish` once."""

    def __init__(self, stream: TextIO, *, verbose: bool = False) -> None:
        self._stream = stream
        self._verbose = verbose
        self._width = screen.width(stream)
        self._told: dict[tuple[str, ...], list[Fact]] = {}
        """The failures that are already printed, with the facts that they had then."""

    def early(self, record: RunRecord) -> None:
        """Print the failures that are new in the record so far."""
        view = self._view(record, None)
        for card in failures.cards(record):
            alike = any(key[1:] == _key(card)[1:] for key in self._told)
            if card.minor or alike or len(self._told) == _EARLY_CARDS:
                continue
            heading = None if self._told else self._heading(record)
            self._told[_key(card)] = view.facts(card)
            screen.write(stack([stack([heading, view.full(card)], spaced=True), layout.BLANK]), self._stream)

    def finish(self, record: RunRecord, folder: Path | None) -> None:
        """Print all the rest. `folder` is where the run was saved, if it was."""
        heading = None if self._told else self._heading(record)
        cards = failures.cards(record)
        if record.command == "slowest":
            cards += slow_cases.slowest_cards(record)
        ending = self._ending(record, folder)
        lone = len(record.solutions) == 1 and not self._verbose
        is_brief = lone and not cards and not record.solutions[0].test_groups
        if is_brief and (record.solutions[0].passed or summary.only_kept_limits(record.solutions[0], record)):
            report = self._short_pass(record, folder, heading, ending)
        else:
            blocks = [heading, *self._cards(cards, record, folder)]
            if lone:
                blocks.append(self._scores(record))
                blocks.append(self._list(remarks.on_run(record) + failures.warnings(record), folder))
                blocks.append(self._list(slow_cases.outliers(record), folder))
            else:
                blocks += self._comparison(record, folder)
            report = stack([*blocks, ending], spaced=True)
        screen.write(report, self._stream)

    def _view(self, record: RunRecord, folder: Path | None) -> CardView:
        return CardView(folder, self._width, self._verbose, walks=self._verbose or len(record.solutions) == 1)

    def _heading(self, record: RunRecord) -> Block:
        return layout.strong(summary.title(record)) + faint(f"  {summary.circumstances(record)}")

    def _ending(self, record: RunRecord, folder: Path | None) -> Block | None:
        outcome = summary.outcome(record)
        lines = [layout.line(f"Report: {folder / 'report.html'}")] if folder else []
        if folder and len(record.solutions) > 1 and record.own_tests and not record.solutions[0].declared:
            lines.append(layout.line(f"As CSV: {folder / 'solutions.csv'}"))
        lines.append(layout.prose(outcome.text, self._width, layout.STRONG[outcome.tone]))
        lines += [layout.strong(caveat, "warn") for caveat in summary.caveats(record)]
        return stack(lines)

    def _short_pass(
        self, record: RunRecord, folder: Path | None, heading: Block | None, ending: Block | None
    ) -> Block | None:
        """The last facts give way until it fits."""
        facts = remarks.on_run(record) + remarks.on_lone_solution(record) + failures.warnings(record)
        facts.sort(key=lambda fact: fact.label == "note")
        facts += slow_cases.outliers(record)
        for most in range(min(len(facts), _PASS_HEIGHT), 0, -1):
            report = stack([heading, self._list(facts, folder, most), ending])
            if layout.render(report).count("\n") < _PASS_HEIGHT:
                return report
        return stack([heading, ending])

    def _cards(self, cards: list[Card], record: RunRecord, folder: Path | None) -> list[Block | None]:
        view = self._view(record, folder)
        additions = []
        full: list[Card] = []
        brief: list[Card] = []
        for card in cards:
            if _key(card) in self._told:
                additions.append(view.addition(card, self._told[_key(card)]))
            elif (self._verbose and not card.repeat) or (not card.minor and len(full) < _FULL_CARDS):
                full.append(card)
            elif not card.repeat:
                brief.append(card)
        titles = [view.title(card, card.gist) for card in brief[:_LONGEST_LIST]]
        if len(brief) > _LONGEST_LIST:
            titles.append(faint(_more(len(brief) - _LONGEST_LIST)))
        return [*additions, *map(view.full, full), stack(titles)]

    def _comparison(self, record: RunRecord, folder: Path | None) -> list[Block | None]:
        blocks = []
        if not record.fault or any(solution.cases for solution in record.solutions):
            blocks.append(self._section("Solutions", [layout.table(tables.verdicts(record), self._width)]))
        warnings = [] if self._verbose else failures.warnings(record)
        blocks.append(self._list(remarks.on_run(record) + warnings, folder))
        blocks += [self._scores(record), self._matrix(record), self._timing(record, folder)]
        if self._verbose:
            blocks += self._details(record, folder)
        return blocks

    def _scores(self, record: RunRecord) -> Block | None:
        """Groups that do not fit go on in another table."""
        whole, parts, start = scores.table(record), [], 1
        while whole.rows and start < len(whole.headers):
            stop = start + 1
            while stop < len(whole.headers) and self._fits(whole.with_columns([0, *range(start, stop + 1)])):
                stop += 1
            parts.append(layout.table(whole.with_columns([0, *range(start, stop)]), self._width))
            start = stop
        return self._section("Scores", [self._caption(scores.CAPTION), stack(parts, spaced=True)]) if parts else None

    def _fits(self, table: Table) -> bool:
        return layout.width_of(layout.table(table, self._width)) <= self._width

    def _matrix(self, record: RunRecord) -> Block | None:
        """With two solutions, or with no difference, the verdicts have said it all."""
        grid = matrix.build(record, most_unmerged=0)
        if grid is None or len(record.solutions) < 3:
            return None
        if not any(cell.differing for row in grid.rows for cell in row.cells):
            return None
        table = layout.table(grid.as_table(), self._width)
        if layout.width_of(table) > self._width and not self._verbose:
            table = self._caption(f"The {len(grid.rows)} columns are too wide for this screen; the page has them.")
        blocks = [self._caption(grid.caption), table, self._list(grid.shared_rows(), None)]
        return self._section("Who disagrees with whom", blocks)

    def _timing(self, record: RunRecord, folder: Path | None) -> Block | None:
        parts: list[Block | None] = []
        if table := self._ladder_table(record):
            parts.append(stack([self._caption(ladder.caption(record)), table]))
        parts.append(self._list(ladder.slowest(record), folder))
        if reaches := ladder.reaches(record):
            parts.append(stack([self._caption(f"{ladder.reach_heading(record)}:"), self._list(reaches, folder)]))
        parts.append(self._list(slow_cases.outliers(record), folder))
        return self._section("Timing", [stack(parts, spaced=True)])

    def _ladder_table(self, record: RunRecord) -> Block | None:
        """The smallest sizes tell least, so they give way where the screen is narrow."""
        whole = ladder.table(record)
        table = layout.table(whole, self._width)
        for skip in range(1, len(whole.headers) - 4):
            if self._verbose or layout.width_of(table) <= self._width:
                break
            table = layout.table(ladder.table(record, skip), self._width)
        return table

    def _details(self, record: RunRecord, folder: Path | None) -> list[Block | None]:
        blocks = []
        if warnings := stack(map(self._view(record, folder).full, failures.warning_cards(record)), spaced=True):
            blocks.append(self._section("Warnings", [self._caption(failures.WARNING_PREFACE), warnings]))
        parts: list[Block | None] = []
        for solution in record.solutions:
            facts = layout.facts(remarks.on_solution(solution, record), self._width - 2)
            parts.append(stack([layout.strong(solution.name), layout.indent(facts)]))
        parts.append(layout.table(tables.coverage(record.solutions), self._width))
        parts.append(self._list(remarks.fallbacks(record), folder))
        parts.append(faint(f"The run took {duration(record.seconds)}."))
        return [*blocks, self._section("What was covered", [stack(parts, spaced=True)])]

    def _section(self, title: str, blocks: list[Block | None]) -> Block | None:
        body = stack(blocks)
        return body and stack([faint(f"── {title} ".ljust(self._width, "─")), body])

    def _caption(self, text: str) -> Block:
        return layout.prose(text, self._width, "dim")

    def _list(self, facts: list[Fact], folder: Path | None, most: int = _LONGEST_LIST) -> Block | None:
        if len(facts) > most and not self._verbose:
            facts = [*facts[:most], Fact("", _more(len(facts) - most))]
        return layout.facts(facts, self._width, folder)


def _key(card: Card) -> tuple[str, ...]:
    """Who failed, and then how. A card's number and title may change while the run goes on."""
    return (card.solution, card.badge, *(listing.text for listing in card.listings or card.messages))


def _more(number: int) -> str:
    return f"and {number:,} more, on the page or with --verbose"
