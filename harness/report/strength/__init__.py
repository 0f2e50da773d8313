"""The result of `harness strength` for a terminal. The answer comes last, where it stays in sight."""

from harness.record import Strength
from harness.report.strength.generators import generator_blocks
from harness.report.strength.tests import test_blocks, verdict
from harness.report.terminal import layout


def strength_lines(strength: Strength, width: int) -> list[str]:
    blocks = [
        layout.strong(strength.title) + layout.faint(f"  harness strength, seed {strength.seed}"),
        *(generator_blocks(strength, width) if strength.pairings else []),
        *(test_blocks(strength, width) if strength.tests else []),
        layout.stack(layout.prose(note, width, "dim") for note in strength.notes),
        verdict(strength, width) if strength.tests else None,
    ]
    return layout.render(layout.stack(blocks, spaced=True), coloured=True).split("\n")
