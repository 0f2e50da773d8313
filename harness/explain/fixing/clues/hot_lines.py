"""Where a run that overruns a limit spends its steps and, for memory, which of those lines take more of it."""

import re
from collections import Counter
from dataclasses import dataclass

from harness.explain.inquiry import Located
from harness.judging.judge import Failure
from harness.model import Verdict

_GROWS = re.compile(
    r"\b(?:push\w*|emplace\w*|insert|append\w*|extend|add\w*|offer\w*|put|heappush|resize|assign|[mc]alloc)\s*\("
    r"|\bnew\b|\]\s*\*\s*[\w(]|\bvector\s*<"
)
_LEAST_SAMPLES = 20


@dataclass(frozen=True)
class HotLines(Located):
    share: float
    """Of the steps that were sampled."""


@dataclass(frozen=True)
class GrowingLines(Located):
    pass


def explain(failure: Failure, text: str, heat: Counter[int]) -> HotLines | GrowingLines | None:
    """`heat` has 1 for a line that was reached, and 1 more for each time that it was sampled."""
    if failure.verdict is Verdict.MLE:
        texts = text.split("\n")
        lines = [line for line, _ in heat.most_common() if 0 < line <= len(texts) and _GROWS.search(texts[line - 1])]
        return GrowingLines(lines=tuple(lines[:2])) if lines else None
    samples = heat - Counter([0, *heat])
    if failure.verdict not in (Verdict.TLE, Verdict.OLE) or samples.total() < _LEAST_SAMPLES:
        return None
    hottest = samples.most_common(3)
    hot = {line: count for line, count in hottest if 4 * count >= hottest[0][1]}
    return HotLines(sum(hot.values()) / samples.total(), lines=tuple(hot))
