"""The lines that runs reach, and how much each goes with failing."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from tree_sitter import Node

from harness.explain.edits import Source
from harness.explain.edits.source import SIMPLE_STATEMENTS, condition_of, lines_of
from harness.explain.fixing.screen import Run
from harness.explain.fixing.sites import function_of, has_no_test


@dataclass
class Coverage:
    heat: Counter[int] = field(default_factory=Counter)
    """For each line that the failing run reached, a measure of how often."""
    unreached: set[int] = field(default_factory=set)
    """No edit of these lines can change the failing run."""
    suspicion: dict[int, float] = field(default_factory=dict)
    """From 0 to 1: the Ochiai measure, which is 1 for a line that all failing runs reach and no passing one."""


def coverage_of(source: Source, own: Run, others: Sequence[Run], *, is_whole: bool) -> Coverage:
    """`own` is the run on the failure. Unless it `is_whole`, it may lack lines that the real run reaches."""
    coverage = Coverage(own.lines)
    if not coverage.heat:
        return coverage
    traces = [(run.passed, run.lines) for run in others if run.lines] + [(False, own.lines)]
    failing = sum(not passed for passed, _ in traces)
    reached: set[int] = set()
    entered = set()
    steps = [_step_in(source, node) for node in source.nodes]
    for step in filter(None, steps):
        lines = lines_of(step)
        verdicts = [passed for passed, trace in traces if any(line in trace for line in lines)]
        if any(line in coverage.heat for line in lines) or source.of(step) in ("true", "True", "1"):
            reached.update(lines)
            entered.add(function_of(step))
            suspicion = verdicts.count(False) / math.sqrt(failing * max(len(verdicts), 1))
            coverage.suspicion |= dict.fromkeys(lines, suspicion)
        else:
            coverage.unreached.update(lines)
    for function in {function_of(step) for step in steps if step} - entered:
        coverage.unreached.update(lines_of(function) if function else ())
    coverage.unreached = coverage.unreached - reached if is_whole else set()
    return coverage


def _step_in(source: Source, node: Node) -> Node | None:
    if has_no_test(source, node):
        return node.children[0]
    return node if node.type in SIMPLE_STATEMENTS else condition_of(source, node)
