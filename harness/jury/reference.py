"""The program whose answers are taken to be right."""

import math
from dataclasses import replace

from cachetools import cachedmethod
from msgspec import structs

from harness.jury.memo import memo_key, new_memo
from harness.jury.program import JuryProgram
from harness.model import JuryFault, Verdict

THREAD_DIED = "Exception in thread"
"""Python and Java say this, and still exit with 0."""


class TooSlow(JuryFault):
    """The reference did not finish in its time."""


class Reference:
    def __init__(self, jury: JuryProgram) -> None:
        self.name = jury.name
        self.jury = jury
        self.least_seconds = math.inf
        """Of any answer in this process."""
        self._answers = new_memo()

    @cachedmethod(lambda self: self._answers, key=lambda self, text, seconds=None: memo_key(text))
    def answer(self, text: str, seconds: float | None = None) -> str:
        """Its output for a whole input, ending in a newline. Raises JuryFault. `seconds` replaces its time limit."""
        return self.answer_again(text, seconds)

    def answer_again(self, text: str, seconds: float | None = None) -> str:
        """As `answer`, but never from memory."""
        jury = self.jury
        if seconds is not None:
            jury = replace(jury, limits=structs.replace(jury.limits, seconds=seconds))
        execution = jury.run(text)
        if execution.verdict is Verdict.TLE:
            raise TooSlow(*jury.fault(execution, text).args)
        if execution.verdict is not Verdict.AC:
            raise jury.fault(execution, text)
        if THREAD_DIED in execution.stderr:
            raise jury.fault(execution, text, ", but one of its threads died")
        if not execution.stdout and jury.program.hazard:
            raise jury.fault(execution, text, " and printed nothing")
        self.least_seconds = min(self.least_seconds, execution.cpu_seconds + execution.idle_seconds)
        return execution.stdout.removesuffix("\n") + "\n"
